#include "io/report/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/report/markup.hpp"
#include "math/scalar.hpp"

namespace cruor {
namespace {

// The frame of the plot, in pixels. The legend is below it, so that a phone can show both.
constexpr double width = 480, left = 70, right = 462, top = 34, bottom = 250;
constexpr double legend_top = bottom + 58, legend_row = 19;
constexpr double letter_width = 7;

// Okabe and Ito's colours, which the colour-blind can tell apart, with a darker yellow and a grey.
constexpr std::array<const char*, plot_colours> colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                        "#56b4e9", "#e69f00", "#7a6f00", "#999999"};

bool is_finite(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

/// Runs over every point, with ticks at round numbers.
class Axis {
 public:
  Axis(const Plot& plot, double Point::*coordinate, bool from_zero) {
    if (from_zero) low_ = high_ = 0;
    for (const std::vector<Curve>* curves : {&plot.curves, &plot.references}) {
      for (const Curve& curve : *curves) {
        for (const Point& point : curve.points) {
          if (!is_finite(point)) continue;
          low_ = min(low_, point.*coordinate);
          high_ = max(high_, point.*coordinate);
        }
      }
    }
    if (low_ > high_) low_ = high_ = 0;
    // Labels have six digits, so a narrower range than this would repeat them.
    const double least_range = low_ == 0 && high_ == 0 ? 1 : 1e-3 * max(-low_, high_);
    high_ = max(high_, low_ + least_range);
    const double rough = (high_ - low_) / 7, power = std::pow(10, std::floor(std::log10(rough)));
    tick_ = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
  }

  void extend_to_ticks() {
    low_ = tick_ * std::floor(low_ / tick_ + slack);
    high_ = tick_ * std::ceil(high_ / tick_ - slack);
  }

  std::vector<double> ticks() const {
    std::vector<double> values;
    auto k = static_cast<int>(std::ceil(low_ / tick_ - slack));
    for (; k <= high_ / tick_ + slack; ++k) values.push_back(k * tick_);
    return values;
  }

  double share(double at) const { return (at - low_) / (high_ - low_); }

 private:
  static constexpr double slack = 1e-6;

  double low_ = huge, high_ = -huge, tick_ = 1;
};

struct Frame {
  Axis across, up;

  double x(double value) const { return std::lerp(left, right, across.share(value)); }
  double y(double value) const { return std::lerp(bottom, top, up.share(value)); }
};

/// Of a long curve, the lowest and highest point of each stretch, so that no peak is lost.
std::vector<Point> outline(const std::vector<Point>& points) {
  constexpr std::size_t stretches = 200;
  if (points.size() <= 2 * stretches) return points;
  std::vector<Point> kept{points.front()};
  for (std::size_t k = 0; k < stretches; ++k) {
    std::size_t lowest = k * points.size() / stretches, highest = lowest;
    for (std::size_t i = lowest; i < (k + 1) * points.size() / stretches; ++i) {
      if (!is_finite(points[i])) continue;
      if (!is_finite(points[lowest]) || points[i].y < points[lowest].y) lowest = i;
      if (!is_finite(points[highest]) || points[i].y > points[highest].y) highest = i;
    }
    kept.push_back(points[min(lowest, highest)]);
    kept.push_back(points[max(lowest, highest)]);
  }
  kept.push_back(points.back());
  return kept;
}

/// Cut to fit beside a legend's line, between two characters of UTF-8.
std::string shortened(const std::string& label) {
  std::size_t end = 48;
  if (label.size() <= end) return label;
  while (end > 0 && (label[end] & 0xC0) == 0x80) --end;
  return label.substr(0, end) + "...";
}

std::string text(double x, double y, const char* anchor, const std::string& words) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                     escaped(words));
}

std::string grid(const Frame& frame) {
  std::string lines, labels;
  for (const double value : frame.across.ticks()) {
    lines += fmt::format("M{:.1f} {}V{}", frame.x(value), top, bottom);
    labels += text(frame.x(value), bottom + 17, "middle", fmt::format("{:g}", value));
  }
  for (const double value : frame.up.ticks()) {
    lines += fmt::format("M{} {:.1f}H{}", left, frame.y(value), right);
    labels += text(left - 6, frame.y(value) + 4, "end", fmt::format("{:g}", value));
  }
  return fmt::format("<path d='{}' stroke='#ddd'/>\n{}", lines, labels);
}

std::string trace(const Frame& frame, const Curve& curve) {
  std::string path;
  bool after_gap = true;
  for (const Point& point : outline(curve.points)) {
    // The stroke of no length shows a lone point as a dot.
    if (is_finite(point)) {
      path += fmt::format("{}{:.1f} {:.1f}{}", after_gap ? 'M' : 'L', frame.x(point.x),
                          frame.y(point.y), after_gap ? "h0" : "");
    }
    after_gap = !is_finite(point);
  }
  return path;
}

}  // namespace

std::string plot_svg(const Plot& plot) {
  Frame frame{Axis(plot, &Point::x, true), Axis(plot, &Point::y, plot.from_zero)};
  frame.up.extend_to_ticks();
  std::string body = grid(frame);
  body +=
      "<g font-size='15' font-weight='bold'>" + text(left, top - 14, "start", plot.title) + "</g>";
  body += text((left + right) / 2, bottom + 36, "middle", plot.x_label);
  body += "<g transform='rotate(-90)'>" + text(-(top + bottom) / 2, 15, "middle", plot.y_label) +
          "</g>\n";

  Point legend{left, legend_top};
  const auto draw = [&](const Curve& curve, const std::string& stroke) {
    std::string path = trace(frame, curve);
    if (const std::string label = shortened(curve.label); !label.empty()) {
      const double length = 26 + letter_width * static_cast<double>(label.size());
      if (legend.x > left && legend.x + length > width) legend = {left, legend.y + legend_row};
      path += fmt::format("M{} {}h20", legend.x, legend.y - 4);
      body += text(legend.x + 26, legend.y, "start", label);
      legend.x += length + 12;
    }
    body += fmt::format("<path d='{}' fill='none' stroke-width='1.8' {}/>\n", path, stroke);
  };
  for (std::size_t k = 0; const Curve& curve : plot.curves) {
    draw(curve, fmt::format("stroke='{}'", colours[k++ % colours.size()]));
  }
  for (const Curve& curve : plot.references) draw(curve, "stroke='black' stroke-dasharray='4 5'");

  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "role='img' font-family='sans-serif' font-size='13' stroke-linecap='round' "
      "stroke-linejoin='round'>\n<title>{2}</title>\n"
      "<rect width='{0}' height='{1}' fill='white'/>\n{3}</svg>\n",
      width, legend.y + 10, escaped(plot.title), body);
}

}  // namespace cruor
