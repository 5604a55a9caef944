#pragma once

namespace cruor {

/// The one way in which the engine uses threads. A host may bring its own.
class JobSystem {
 public:
  using Job = void (*)(const void* context, int part);

  virtual ~JobSystem() = default;

  /// How many jobs can run at once.
  virtual int threads() const = 0;

  /// Calls `job` once for each part in [0, parts), in any order, and returns when all are done.
  virtual void parallel_for(int parts, Job job, const void* context) = 0;
};

}  // namespace cruor
