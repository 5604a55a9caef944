#include "capi/callbacks.hpp"

#include <fmt/core.h>

#include <atomic>
#include <exception>

#include "capi/values.hpp"
#include "world/check.hpp"

namespace cruor::capi {
namespace {

/// One call of the host's parallel_for. An exception is kept here, so that none unwinds through
/// the host's code.
struct Batch {
  JobSystem::Job job;
  const void* context;
  int parts;
  std::atomic<int> done = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;

  static void run(void* self, std::int32_t part) noexcept {
    Batch& batch = *static_cast<Batch*>(self);
    try {
      if (part < 0 || part >= batch.parts)
        throw std::runtime_error("the host's parallel_for ran a part that is out of range");
      batch.job(batch.context, part);
    } catch (...) {
      if (!batch.has_failed.test_and_set()) batch.failure = std::current_exception();
    }
    ++batch.done;
  }
};

}  // namespace

Callbacks::Callbacks(const cruor_execution* given)
    : given_(given != nullptr ? *given : cruor_execution_default()) {
  check_reserved("execution", given_.reserved);
  const bool has_jobs = given_.parallel_for != nullptr;
  if (has_jobs && given_.threads == 0)
    throw InputError("execution.threads", "must say how many jobs parallel_for runs at once");
  check_range("execution.threads", given_.threads, {0, 1024});
  execution_.backend = choice_of("execution.backend", given_.backend, BackendKind::cuda);
  execution_.instruction_set = text_of(given_.instruction_set);
  execution_.threads = given_.threads;
  execution_.jobs = has_jobs ? this : nullptr;
  if (given_.log == nullptr) return;
  execution_.warn = [this](const std::string& message) {
    log(&given_, CRUOR_LOG_WARNING, message.c_str());
  };
}

void Callbacks::parallel_for(int parts, Job job, const void* context) {
  Batch batch{job, context, parts};
  given_.parallel_for(given_.user, parts, Batch::run, &batch);
  if (batch.failure) std::rethrow_exception(batch.failure);
  if (const int done = batch.done; done != parts) {
    throw std::runtime_error(
        fmt::format("the host's parallel_for returned with {} of {} parts done", done, parts));
  }
}

}  // namespace cruor::capi
