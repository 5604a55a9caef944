#pragma once

#include <string_view>

#include "backend/execution.hpp"

// The time that a pass would take if moving its bytes were all that it did.
namespace cruor {

/// The bytes that a pass must read and write for each particle, in the bulk of a liquid.
/// Zero for a pass that runs on only some of them.
double bytes_moved(std::string_view pass);

/// The bytes a second, read and written, of a large copy within a back end's memory.
double memory_bandwidth(const Execution& execution);

}  // namespace cruor
