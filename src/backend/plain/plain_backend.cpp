// The GPU's passes, run on the CPU in the ways that a GPU may run them: one particle at a time, in
// no fixed order, on memory that the host cannot touch.

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

#include "backend/backend.hpp"
#include "backend/one_lane.hpp"
#include "backend/pages.hpp"
#include "solver/step.hpp"

namespace cruor {
namespace {

class PlainBackend final : public Backend {
 public:
  explicit PlainBackend(const Execution& execution) : profile_(execution.profile) {}

  const Traits& traits() const override { return traits_; }

  void* allocate(std::size_t bytes) override {
    void* memory = allocate_pages(bytes);
    set_pages_open(memory, bytes, false);
    blocks_[static_cast<char*>(memory)] = bytes;
    return memory;
  }
  void release(void* memory, std::size_t bytes) noexcept override {
    blocks_.erase(static_cast<char*>(memory));
    release_pages(memory, bytes);
  }
  void upload(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, {to});
  }
  void download(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, {from});
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, {to, from});
  }

  void bind(const State& state) override { state_ = state; }

  void step() override {
    for (const auto& [memory, bytes] : blocks_) set_pages_open(memory, bytes, true);
    take_step(*this, outline_of(state_));
    for (const auto& [memory, bytes] : blocks_) set_pages_open(memory, bytes, false);
  }

  template <class Pass>
  void once(const Pass& pass) {
    pass(state_);
  }

  template <class Pass>
  void each(ControlField count, const Pass& pass) {
    const Timed timed(profile_, Pass::name);
    Control& control = *state_.control;
    order_.resize(std::min(control.*count, most_items(state_, count)));
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::shuffle(order_, shuffler_);
    for (const int i : order_) {
      ThreadSums sums(state_.totals, static_cast<int>(shuffler_() % traits_.stripes));
      control.tally = control.tally + tally_of(pass, state_, i, sums);
      sums.flush();
    }
  }

  template <class Pass>
  void lanes(ControlField count, const Pass& pass) {
    each(count, OnOneLane<Pass>{pass});
  }

  /// Like CUB, it does not know the count, and sorts as many keys as there is room for.
  void sort() {
    each(&Control::room, PadKeys{});
    const Timed timed(profile_, "sort");
    const Sorted& sorted = state_.sorted;
    std::iota(sorted.origin, sorted.origin + state_.capacity, 0);
    std::stable_sort(sorted.origin, sorted.origin + state_.capacity,
                     [&](int a, int b) { return sorted.unsorted_key[a] < sorted.unsorted_key[b]; });
    for (int i = 0; i < state_.capacity; ++i) sorted.key[i] = sorted.unsorted_key[sorted.origin[i]];
  }

  void list_neighbours(const ListNeighbours& pass) { each(&Control::count, pass); }

  template <class Body>
  void repeat_while(ControlField flag, const Body& body) {
    while (state_.control->*flag != 0) body();
  }

 private:
  void transfer(void* to, const void* from, std::size_t bytes,
                std::initializer_list<const void*> closed) {
    for (const void* start : closed) set_open(static_cast<const char*>(start), bytes, true);
    std::memcpy(to, from, bytes);
    for (const void* start : closed) set_open(static_cast<const char*>(start), bytes, false);
  }

  void set_open(const char* start, std::size_t bytes, bool open) const {
    auto block = blocks_.upper_bound(start);
    if (block != blocks_.begin()) --block;
    if (block == blocks_.end() || start < block->first ||
        start + bytes > block->first + block->second) {
      throw std::logic_error("a copy reaches outside the back end's memory");
    }
    set_pages_open(block->first, block->second, open);
  }

  Profile* profile_;
  Traits traits_{"plain", "scalar", 1, warp_width, 4, 3, host_memory()};
  std::map<char*, std::size_t, std::less<>> blocks_;
  State state_{};
  std::vector<int> order_;
  // A new order in every run. No result may depend on it.
  std::minstd_rand shuffler_{std::random_device()()};
};

}  // namespace

std::unique_ptr<Backend> make_plain_backend(const Execution& execution) {
  return std::make_unique<PlainBackend>(execution);
}

}  // namespace cruor
