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
#include "surface/passes.hpp"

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
    with_memory([&] { take_step(*this, outline_of(state_)); });
  }

  void run(MeshingPass name, const Meshing& meshing, int count) override {
    launch_pass<SingleLane>(name, [&](const auto& pass) {
      const Timed timed(profile_, pass.name);
      with_memory([&] {
        for (const int i : shuffled(count)) pass(meshing, i);
      });
    });
  }
  void sort(const KeySort& keys) override {
    with_memory([&] { sort_keys(keys); });
  }
  void scan(Offset* counts, int count) override {
    with_memory([&] { std::exclusive_scan(counts, counts + count, counts, Offset{0}); });
  }

  template <class Pass>
  void once(const Pass& pass) {
    pass(state_);
  }

  template <class Pass>
  void each(ControlField count, const Pass& pass) {
    const Timed timed(profile_, Pass::name);
    Control& control = *state_.control;
    for (const int i : shuffled(std::min(control.*count, most_items(state_, count)))) {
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
    sort_keys(particle_keys(state_, state_.capacity));
  }

  void list_neighbours(const ListNeighbours& pass) { each(&Control::count, pass); }

  template <class Body>
  void repeat_while(ControlField flag, const Body& body) {
    while (state_.control->*flag != 0) body();
  }

 private:
  template <class Work>
  void with_memory(const Work& work) {
    for (const auto& [memory, bytes] : blocks_) set_pages_open(memory, bytes, true);
    work();
    for (const auto& [memory, bytes] : blocks_) set_pages_open(memory, bytes, false);
  }

  const std::vector<int>& shuffled(int count) {
    order_.resize(count);
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::shuffle(order_, shuffler_);
    return order_;
  }

  void sort_keys(const KeySort& keys) const {
    const Timed timed(profile_, "sort");
    std::iota(keys.origin, keys.origin + keys.count, 0);
    std::stable_sort(keys.origin, keys.origin + keys.count,
                     [&](int a, int b) { return keys.unsorted[a] < keys.unsorted[b]; });
    for (int i = 0; i < keys.count; ++i) keys.sorted[i] = keys.unsorted[keys.origin[i]];
  }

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
