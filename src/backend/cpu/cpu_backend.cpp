#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "backend/backend.hpp"
#include "backend/cpu/instruction_sets.hpp"
#include "backend/cpu/radix_sort.hpp"
#include "backend/cpu/threads.hpp"
#include "backend/invoke.hpp"
#include "backend/pages.hpp"
#include "world/input_error.hpp"

namespace cruor {
namespace {

InstructionSet choose_instruction_set(const std::string& wanted) {
  std::vector<std::string> names;
  for (InstructionSet& set : instruction_sets()) {
    if (wanted.empty() || set.name == wanted) return set;
    names.push_back(set.name);
  }
  throw InputError("instruction set", fmt::format("\"{}\" is not one that this processor runs: {}",
                                                  wanted, fmt::join(names, ", ")));
}

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(const Execution& execution)
      : set_(choose_instruction_set(execution.instruction_set)),
        own_jobs_(execution.jobs ? nullptr : make_threads(execution.threads)),
        jobs_(execution.jobs ? execution.jobs : own_jobs_.get()),
        profile_(execution.profile),
        traits_{"cpu", set_.name,    jobs_->threads(), set_.target.width, jobs_->threads(),
                1,     host_memory()},
        tallies_(jobs_->threads()) {}

  const Traits& traits() const override { return traits_; }

  // Arrays that all began on a page would compete for the same few cache sets.
  void* allocate(std::size_t bytes) override {
    stagger_ = (stagger_ + 5 * line) % page;
    return static_cast<char*>(allocate_pages(bytes + stagger_)) + stagger_;
  }
  void release(void* memory, std::size_t bytes) noexcept override {
    const std::size_t stagger = reinterpret_cast<std::uintptr_t>(memory) % page;
    release_pages(static_cast<char*>(memory) - stagger, bytes + stagger);
  }
  void upload(void* to, const void* from, std::size_t bytes) override {
    std::memcpy(to, from, bytes);
  }
  void download(void* to, const void* from, std::size_t bytes) override {
    std::memcpy(to, from, bytes);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    constexpr std::size_t chunk = 4096;
    share_out(context(), static_cast<int>((bytes + chunk - 1) / chunk),
              [&](int /*part*/, int first, int end) {
                const std::size_t start = min(first * chunk, bytes);
                std::memcpy(static_cast<char*>(to) + start, static_cast<const char*>(from) + start,
                            min(end * chunk, bytes) - start);
              });
  }

  void bind(const State& state) override {
    state_ = state;
    sort_.reserve(state.capacity, traits_.threads);
  }

  void step() override { set_.target.step(context()); }

  void run(MeshingPass pass, const Meshing& meshing, int count) override {
    set_.target.mesh(context(), pass, meshing, count);
  }
  void sort(const KeySort& keys) override {
    const Timed timed(profile_, "surface: sort");
    sort_.reserve(keys.count, traits_.threads);
    sort_(context(), keys);
  }
  void scan(Offset* counts, int count) override {
    const Timed timed(profile_, "surface: scan");
    std::exclusive_scan(counts, counts + count, counts, Offset{0});
  }

 private:
  static constexpr std::size_t line = 64, page = 4096;

  CpuContext context() {
    return {&state_, jobs_, traits_.threads, profile_, &sort_, tallies_.data()};
  }

  InstructionSet set_;
  std::unique_ptr<JobSystem> own_jobs_;
  JobSystem* jobs_;
  Profile* profile_;
  Traits traits_;
  std::vector<PartTally> tallies_;
  RadixSort sort_;
  State state_{};
  std::size_t stagger_ = 0;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(const Execution& execution) {
  return std::make_unique<CpuBackend>(execution);
}

}  // namespace cruor
