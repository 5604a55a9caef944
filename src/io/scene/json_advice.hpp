#pragma once

#include <cstddef>
#include <string_view>

namespace cruor {

/// What to change in text that the JSON parser gave up on at `offset`, with the words `complaint`.
/// Empty if there is nothing to add to those.
std::string_view json_advice(std::string_view text, std::size_t offset, std::string_view complaint);

}  // namespace cruor
