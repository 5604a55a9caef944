#pragma once

#include <chrono>

#include "platform.hpp"
#include "world/world.hpp"

namespace cruor {

/// A line on the terminal, which is wiped at the end. It shows nothing in a pipe or a log.
class ProgressBar {
 public:
  explicit ProgressBar(double duration) : duration_(duration) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Cheap enough to call at every step.
  void update(const World& world);

 private:
  using Clock = std::chrono::steady_clock;

  double duration_;
  bool visible_ = stderr_is_terminal();
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_;
};

}  // namespace cruor
