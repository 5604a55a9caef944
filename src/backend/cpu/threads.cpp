#include "backend/cpu/threads.hpp"

#include <omp.h>

namespace cruor {
namespace {

class OpenMpThreads final : public JobSystem {
 public:
  explicit OpenMpThreads(int count) : count_(count > 0 ? count : omp_get_num_procs()) {}

  int threads() const override { return count_; }

  void parallel_for(int parts, Job job, const void* context) override {
    // The same part goes to the same thread in every pass, and finds its data in that core's cache.
#pragma omp parallel for schedule(static, 1) num_threads(count_)
    for (int part = 0; part < parts; ++part) job(context, part);
  }

 private:
  int count_;
};

}  // namespace

std::unique_ptr<JobSystem> make_threads(int count) { return std::make_unique<OpenMpThreads>(count); }

}  // namespace cruor
