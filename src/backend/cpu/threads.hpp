#pragma once

#include <memory>

#include "backend/job_system.hpp"

namespace cruor {

/// The engine's own threads: `count` of them, or one for each core if that is 0.
std::unique_ptr<JobSystem> make_threads(int count);

}  // namespace cruor
