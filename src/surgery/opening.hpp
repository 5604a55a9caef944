#pragma once

#include <vector>

#include "surgery/source.hpp"
#include "world/layout.hpp"

namespace cruor {

/// Where a source's particles come out.
struct Opening {
  std::vector<Outlet> outlets;  ///< a spacing apart, in the order of their turns
  double area;                  ///< m2; at least one spacing squared
};

/// Throws InputError if the whole opening lies inside a solid.
Opening lay_out_opening(const Layout& layout, std::size_t source);

}  // namespace cruor
