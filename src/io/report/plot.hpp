#pragma once

#include <string>
#include <vector>

#include "measure/curve.hpp"

namespace cruor {

/// A plot tells this many curves apart by colour.
inline constexpr std::size_t plot_colours = 8;

struct Plot {
  std::string title, x_label, y_label;
  std::vector<Curve> curves;      ///< in colour; a point that is not finite leaves a gap
  std::vector<Curve> references;  ///< dashed in black
  bool from_zero = true;          ///< whether the y axis must reach 0
};

/// An SVG that serves as a file or inside a page. Its size does not grow with a curve's points.
std::string plot_svg(const Plot& plot);

}  // namespace cruor
