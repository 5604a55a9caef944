#pragma once

#include "render/look.hpp"
#include "render/picture.hpp"

namespace cruor {

/// What the colours of particles stand for: from 0 to `top`, in SI units.
struct ColorScale {
  ColorBy quantity = ColorBy::material;
  double top = 1;
};

/// The sRGB colour at a share of the way up the scale. Lightness rises all the way.
Vec3d scale_color(double share);

/// The least of 1, 2, 5, 10, 20... and their tenths that is not below a positive value.
double round_up(double value);

/// Draws the scale, with its range and unit, in the bottom left corner.
void draw_legend(const ColorScale& scale, Picture& picture);

}  // namespace cruor
