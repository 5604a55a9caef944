#pragma once

#include <atomic>
#include <csignal>

namespace cruor {

/// Set by Ctrl-C or SIGTERM, which may arrive on any thread.
inline std::atomic<bool> stop_requested = false;

inline void catch_stop_signals() {
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int) { stop_requested = true; });
  }
}

}  // namespace cruor
