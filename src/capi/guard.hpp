#pragma once

#include <cruor/cruor.h>

#include <stdexcept>
#include <string>

#include "world/input_error.hpp"

// What stands between a host and the engine's exceptions.
namespace cruor::capi {

/// A failure that has a status of its own.
class Refusal : public std::runtime_error {
 public:
  Refusal(cruor_status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  cruor_status status() const { return status_; }

 private:
  cruor_status status_;
};

/// Leaves a message for cruor_last_error, with no allocation, and returns the status.
cruor_status fail(cruor_status status, const char* message) noexcept;

/// Tells the host's logger, if `execution` has one.
void log(const cruor_execution* execution, cruor_severity severity, const char* message) noexcept;

/// Logs the exception that is being handled, and fails with it.
cruor_status report(const cruor_execution* execution) noexcept;

template <class Body>
cruor_status guarded(const cruor_execution* execution, Body body) noexcept {
  try {
    body();
    return CRUOR_OK;
  } catch (...) {
    return report(execution);
  }
}

template <class T>
T& need(T* pointer, const char* name) {
  if (pointer == nullptr) throw InputError(name, "is a null pointer");
  return *pointer;
}

/// For a result that the host may do without.
template <class T>
void give(T* place, T value) {
  if (place != nullptr) *place = value;
}

}  // namespace cruor::capi
