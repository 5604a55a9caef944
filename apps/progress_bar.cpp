#include "progress_bar.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace cruor {

ProgressBar::~ProgressBar() {
  if (visible_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::update(const World& world) {
  if (!visible_ || world.time() <= 0 || Clock::now() < next_draw_) return;
  next_draw_ = Clock::now() + std::chrono::milliseconds(100);
  constexpr int width = 24;
  const double done = min(world.time() / duration_, 1.0);
  const double elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
  const std::string line =
      fmt::format("\r[{:<{}}] {:.3f} of {:g} s, {} particles, {:.0f} s left\x1b[K",
                  std::string(static_cast<std::size_t>(done * width), '#'), width, world.time(),
                  duration_, world.statistics().particles, elapsed * (1 - done) / done);
  std::fputs(line.c_str(), stderr);
}

}  // namespace cruor
