#pragma once

namespace cruor {

/// Hears of each pass as it starts and as it ends.
class Profile {
 public:
  virtual ~Profile() = default;
  virtual void begin(const char* pass) = 0;
  virtual void end() = 0;
};

}  // namespace cruor
