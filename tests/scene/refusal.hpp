#pragma once

#include <string>

#include "world/input_error.hpp"

namespace cruor {

/// The message with which `action` refuses its input.
template <class Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace cruor
