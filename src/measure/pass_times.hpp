#pragma once

#include <algorithm>
#include <chrono>
#include <string_view>
#include <vector>

#include "backend/profile.hpp"

namespace cruor {

template <class Work>
double seconds_for(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Adds up the wall time of each pass, in the order in which they first ran.
class PassTimes final : public Profile {
 public:
  struct Entry {
    std::string_view pass;
    double seconds = 0;
    int runs = 0;
  };

  void begin(const char* pass) override {
    current_ = std::ranges::find(entries_, pass, &Entry::pass) - entries_.begin();
    if (current_ == entries_.size()) entries_.push_back({pass});
    start_ = Clock::now();
  }

  void end() override {
    entries_[current_].seconds += std::chrono::duration<double>(Clock::now() - start_).count();
    ++entries_[current_].runs;
  }

  const std::vector<Entry>& entries() const { return entries_; }
  void clear() { entries_.clear(); }

  double seconds(std::string_view pass) const {
    const auto found = std::ranges::find(entries_, pass, &Entry::pass);
    return found == entries_.end() ? 0 : found->seconds;
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::vector<Entry> entries_;
  std::size_t current_ = 0;
  Clock::time_point start_;
};

}  // namespace cruor
