#pragma once

#include <vector>

#include "surgery/source.hpp"

namespace cruor {

class Archive;
struct Layout;

/// Where a source's particles come out.
struct Opening {
  std::vector<Outlet> outlets;  ///< a spacing apart, in the order of their turns
  double area = 0;              ///< m2; at least one spacing squared
  int solid = -1;               ///< that carries it, or that it lies on
};

void exchange_outlets(const Archive& archive, std::vector<Outlet>& outlets);

/// The outlets of a round opening, in spacings along x and y from its centre; nearest first.
std::vector<Vec3f> disc_lattice(double diameter, float spacing);

/// Throws InputError if the whole opening lies inside a solid. A tissue's own source has the right
/// area and number of outlets, but they lie nowhere.
Opening lay_out_opening(const Layout& layout, std::size_t source);

}  // namespace cruor
