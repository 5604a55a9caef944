#pragma once

#include <vector>

#include "validate/measures.hpp"

namespace cruor::validate {

/// The Young-Laplace outline of a drop on a level plate, as (radius, height) from its apex to its
/// contact line. The capillary length is sqrt(tension / (density gravity)).
std::vector<Point> sessile_outline(double volume, double capillary_length, double contact_angle);

/// An ellipsoid about the origin with the volume of a sphere of `radius`, and `aspect` times as
/// long on y as it is wide.
Mesh spheroid(double radius, double aspect);

}  // namespace cruor::validate
