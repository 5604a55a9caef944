#pragma once

namespace cruor {

/// Changes and durations fall on frames only to within rounding.
inline bool has_come(double moment, double time) { return moment <= time * (1 + 1e-12); }

}  // namespace cruor
