#include "backend/cpu/threads.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace cruor {
namespace {

/// oneTBB is as quick as OpenMP on an idle machine. On a busy one a part is done by whichever
/// thread is running, where OpenMP would wait at every pass for the one that is not.
class Threads final : public JobSystem {
 public:
  explicit Threads(int count)
      : count_(count > 0 ? count : tbb::info::default_concurrency()),
        arena_(std::min(count_, tbb::info::default_concurrency())) {}

  int threads() const override { return count_; }

  void parallel_for(int parts, Job job, const void* context) override {
    // The same part goes to the same thread in every pass, and finds its data in that core's cache.
    arena_.execute([&] {
      tbb::parallel_for(
          0, parts, [&](int part) { job(context, part); }, tbb::static_partitioner());
    });
  }

 private:
  int count_;
  tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<JobSystem> make_threads(int count) { return std::make_unique<Threads>(count); }

}  // namespace cruor
