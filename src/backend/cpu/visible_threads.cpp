// Takes the place of threads.cpp under ThreadSanitizer, which cannot see oneTBB's synchronisation.

#include <barrier>
#include <thread>
#include <vector>

#include "backend/cpu/threads.hpp"

namespace cruor {
namespace {

class Threads final : public JobSystem {
 public:
  explicit Threads(int count) : count_(count), gate_(count) {
    for (int own = 1; own < count; ++own) {
      workers_.emplace_back([this, own] {
        for (gate_.arrive_and_wait(); job_ != nullptr; gate_.arrive_and_wait()) work(own);
      });
    }
  }

  ~Threads() override {
    job_ = nullptr;
    gate_.arrive_and_wait();
  }

  int threads() const override { return count_; }

  void parallel_for(int parts, Job job, const void* context) override {
    parts_ = parts;
    job_ = job;
    context_ = context;
    gate_.arrive_and_wait();
    work(0);
  }

 private:
  void work(int own) {
    for (int part = own; part < parts_; part += count_) job_(context_, part);
    gate_.arrive_and_wait();
  }

  int count_, parts_ = 0;
  Job job_ = nullptr;
  const void* context_ = nullptr;
  std::barrier<> gate_;
  std::vector<std::jthread> workers_;
};

}  // namespace

std::unique_ptr<JobSystem> make_threads(int count) {
  return std::make_unique<Threads>(
      count > 0 ? count : static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace cruor
