#pragma once

#include <cstdint>

#include "world/has_come.hpp"

namespace cruor {

inline double time_of_frame(std::uint64_t frame, double frame_rate) {
  return static_cast<double>(frame) / frame_rate;
}

/// The first frame that is still to come.
inline std::uint64_t frame_after(double time, double frame_rate) {
  auto frame = static_cast<std::uint64_t>(time * frame_rate);
  while (has_come(time_of_frame(frame, frame_rate), time)) ++frame;
  return frame;
}

}  // namespace cruor
