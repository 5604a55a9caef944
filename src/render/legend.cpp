#include "render/legend.hpp"

#include <fmt/core.h>

#include <cmath>
#include <string_view>

namespace cruor {
namespace {

constexpr std::string_view letters = "0123456789.+-em/sPa";

/// Three dots by five: each octal digit is a row, from the top.
constexpr std::array<unsigned, letters.size()> glyphs = {
    075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717,
    000002, 002720, 000700, 025743, 007775, 011244, 003636, 075744, 003553};

/// Paints in dots, which are counted from the bottom left.
struct Painter {
  void fill(int left, int bottom, int width, int height, Vec3d color) const {
    for (int y = dot * bottom; y < min(dot * (bottom + height), picture.height); ++y) {
      for (int x = dot * left; x < min(dot * (left + width), picture.width); ++x) {
        const std::size_t pixel = std::size_t{1} * (picture.height - 1 - y) * picture.width + x;
        for (int channel = 0; channel < 3; ++channel) {
          picture.rgb[3 * pixel + channel] = std::lround(255 * color[channel]);
        }
      }
    }
  }

  void write(int left, int bottom, std::string_view text) const {
    for (const char letter : text) {
      const std::size_t found = letters.find(letter);
      for (int bit = 0; bit < 15 && found != std::string_view::npos; ++bit) {
        if (glyphs[found] >> bit & 1U) fill(left + 2 - bit % 3, bottom + bit / 3, 1, 1, {1, 1, 1});
      }
      left += 4;
    }
  }

  Picture& picture;
  int dot;
};

}  // namespace

Vec3d scale_color(double share) {
  constexpr std::array<Vec3d, 5> stops = {{{0.16, 0.18, 0.55},
                                           {0.13, 0.47, 0.75},
                                           {0.2, 0.72, 0.62},
                                           {0.72, 0.83, 0.28},
                                           {1, 0.95, 0.6}}};
  const double place = clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = min(static_cast<std::size_t>(place), stops.size() - 2);
  return stops[below] + (place - static_cast<double>(below)) * (stops[below + 1] - stops[below]);
}

double round_up(double value) {
  const double decade = std::pow(10, std::floor(std::log10(value)));
  for (const double step : {1, 2, 5}) {
    if (value <= step * decade) return step * decade;
  }
  return 10 * decade;
}

void draw_legend(const ColorScale& scale, Picture& picture) {
  if (scale.quantity == ColorBy::material) return;
  const Painter painter{picture, max(1, picture.height / 240)};
  constexpr int left = 7, width = 80;
  const std::string top =
      fmt::format("{:.4g} {}", scale.top, scale.quantity == ColorBy::speed ? "m/s" : "Pa");
  painter.fill(left - 3, 4, width + 6, 17, splat(0.12));
  for (int k = 0; k < width; ++k) painter.fill(left + k, 14, 1, 4, scale_color(k / (width - 1.0)));
  painter.write(left, 7, "0");
  painter.write(left + width + 1 - 4 * static_cast<int>(top.size()), 7, top);
}

}  // namespace cruor
