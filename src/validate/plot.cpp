#include "validate/plot.hpp"

#include <fmt/core.h>

#include <cmath>

namespace cruor::validate {
namespace {

// The frame of the plot on a page of 860 by 480 pixels. The legend is to its right.
constexpr double left = 70, right = 610, top = 40, bottom = 425;

// Okabe and Ito's colours, which the colour-blind can tell apart, and a grey.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#56b4e9", "#e69f00", "#f0e442", "#999999"};

bool is_finite(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

/// Runs from one round number to another, over zero and every point.
struct Axis {
  double low = 0, tick = 1;
  int ticks = 1;

  Axis(const std::vector<Curve>& curves, double Point::*coordinate) {
    double high = 1e-9;
    for (const Curve& curve : curves) {
      for (const Point& point : curve.points) {
        if (!is_finite(point)) continue;
        low = min(low, point.*coordinate);
        high = max(high, point.*coordinate);
      }
    }
    const double rough = (high - low) / 8, power = std::pow(10, std::floor(std::log10(rough)));
    tick = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    low = tick * std::floor(low / tick + 1e-6);
    ticks = static_cast<int>(std::ceil((high - low) / tick - 1e-6));
  }

  double value(int k) const { return tick * (std::round(low / tick) + k); }
  double share(double at) const { return (at - low) / (tick * ticks); }
};

std::string text(double x, double y, const char* anchor, const std::string& words) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                     words);
}

std::string grid(const Axis& across, const Axis& up) {
  std::string lines, labels;
  for (int k = 0; k <= across.ticks; ++k) {
    const double x = std::lerp(left, right, across.share(across.value(k)));
    lines += fmt::format("M{:.1f} {}V{}", x, top, bottom);
    labels += text(x, bottom + 18, "middle", fmt::format("{:g}", across.value(k)));
  }
  for (int k = 0; k <= up.ticks; ++k) {
    const double y = std::lerp(bottom, top, up.share(up.value(k)));
    lines += fmt::format("M{} {:.1f}H{}", left, y, right);
    labels += text(left - 6, y + 4, "end", fmt::format("{:g}", up.value(k)));
  }
  return fmt::format("<path d='{}' stroke='#ddd'/>\n{}", lines, labels);
}

}  // namespace

std::string plot_svg(const Case& subject, const std::vector<Curve>& expected,
                     const std::vector<Curve>& measured) {
  std::vector<Curve> curves = measured;
  curves.insert(curves.end(), expected.begin(), expected.end());
  const Axis across(curves, &Point::x), up(curves, &Point::y);
  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='860' height='480' font-family='sans-serif' "
      "font-size='13'>\n<rect width='860' height='480' fill='white'/>\n" +
      grid(across, up);
  svg += text(left, top - 14, "start", subject.name);
  svg += text((left + right) / 2, bottom + 42, "middle", subject.x_label);
  svg += "<g transform='rotate(-90)'>" + text(-(top + bottom) / 2, 18, "middle", subject.y_label) +
         "</g>\n";
  for (std::size_t k = 0; k < curves.size(); ++k) {
    const double row = top + 10 + 20 * static_cast<double>(k);
    std::string path = fmt::format("M{} {}h24", right + 14, row);
    char command = 'M';
    for (const Point& point : curves[k].points) {
      if (!is_finite(point)) continue;
      path += fmt::format("{}{:.1f} {:.1f}", command, std::lerp(left, right, across.share(point.x)),
                          std::lerp(bottom, top, up.share(point.y)));
      command = 'L';
    }
    const bool is_measured = k < measured.size();
    svg += fmt::format("<path d='{}' fill='none' stroke='{}' stroke-width='1.6'{}/>\n", path,
                       is_measured ? colours[k % colours.size()] : "black",
                       is_measured ? "" : " stroke-dasharray='6 4'");
    svg += text(right + 44, row + 4, "start", curves[k].label);
  }
  return svg + "</svg>\n";
}

}  // namespace cruor::validate
