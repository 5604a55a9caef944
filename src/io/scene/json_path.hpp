#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/scene/json.hpp"

// Paths such as "sources[0].pulse.rate". A list's entry goes by its index or by its "name".
namespace cruor {

struct Trail {
  std::vector<const Json*> values;  ///< from the root, as far as the path exists
  bool is_whole = false;
};

Trail follow(const Json& root, std::string_view path);

/// Applies PATH=VALUE, making missing objects on the way. VALUE is JSON if it parses, and
/// otherwise text; null removes. Throws InputError, with no place.
void apply_edit(Json& root, const std::string& edit);

}  // namespace cruor
