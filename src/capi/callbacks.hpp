#pragma once

#include <cruor/cruor.h>

#include "backend/execution.hpp"

namespace cruor::capi {

/// A host's job system and logger, as the engine wants them.
class Callbacks final : public JobSystem {
 public:
  /// Null means the defaults. Throws InputError.
  explicit Callbacks(const cruor_execution* given);
  Callbacks(const Callbacks&) = delete;

  const cruor_execution& given() const { return given_; }

  /// It points to this object.
  const Execution& execution() const { return execution_; }

  int threads() const override { return given_.threads; }
  void parallel_for(int parts, Job job, const void* context) override;

 private:
  cruor_execution given_;
  Execution execution_;
};

}  // namespace cruor::capi
