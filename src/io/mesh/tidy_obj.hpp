#pragma once

#include <string>
#include <string_view>

namespace cruor {

/// An OBJ file in the one layout that assimp 5.2 reads faithfully. In silence, that drops an
/// indented line, the line after a comment that ends in a backslash, and a point that it cannot
/// read, so that every later face uses the wrong points. Throws InputError, with no place.
std::string tidy_obj(std::string_view data);

}  // namespace cruor
