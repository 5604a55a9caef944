#pragma once

#include <cmath>
#include <cstdint>

namespace cruor {

/// Whether a time has come. A duration of whole frames may round to either side of the last.
inline bool is_reached(double moment, double time) { return moment - time <= 1e-12 * moment; }

inline double time_of_frame(std::uint64_t frame, double frame_rate) {
  return static_cast<double>(frame) / frame_rate;
}

/// The first frame that is still to come.
inline std::uint64_t frame_after(double time, double frame_rate) {
  auto frame = static_cast<std::uint64_t>(time * frame_rate);
  while (is_reached(time_of_frame(frame, frame_rate), time)) ++frame;
  return frame;
}

}  // namespace cruor
