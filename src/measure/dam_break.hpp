#pragma once

#include "world/definition.hpp"

namespace cruor {

/// A block of about this many particles, 5 by 5 by 4 in shape, at one end of a slippery tank three
/// times as long. At 100,000 it is the larger of the two cases that are timed beside the peer.
WorldDefinition dam_break(double particles);

}  // namespace cruor
