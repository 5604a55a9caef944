#pragma once

#include <deque>

namespace cruor {

/// How fast a total has grown over the last second or so.
class Trend {
 public:
  void add(double seconds, double total) {
    samples_.push_back({seconds, total});
    while (samples_.size() > 2 && samples_[1].seconds <= seconds - 1) samples_.pop_front();
  }

  /// Per second; 0 until time has passed.
  double rate() const {
    if (samples_.empty() || samples_.back().seconds == samples_.front().seconds) return 0;
    return (samples_.back().total - samples_.front().total) /
           (samples_.back().seconds - samples_.front().seconds);
  }

 private:
  struct Sample {
    double seconds, total;
  };

  std::deque<Sample> samples_;
};

}  // namespace cruor
