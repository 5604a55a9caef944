#pragma once

#include <stdexcept>
#include <string>

namespace cruor {

/// Input that cannot be used. Every other failure is some other std::exception.
class InputError : public std::runtime_error {
 public:
  /// `place` is a path into the definition, such as "sources[0].on", or a place in a file.
  InputError(const std::string& place, const std::string& cause)
      : std::runtime_error(place.empty() ? cause : place + ": " + cause),
        place_(place),
        cause_(cause) {}

  const std::string& place() const { return place_; }
  const std::string& cause() const { return cause_; }

 private:
  std::string place_;
  std::string cause_;
};

}  // namespace cruor
