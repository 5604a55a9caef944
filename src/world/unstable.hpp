#pragma once

#include <stdexcept>

namespace cruor {

/// A step failed, however short it was made. The world stands intact at the end of the last good
/// step: it can be read, saved and changed, and advancing it tries that step again.
class Unstable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cruor
