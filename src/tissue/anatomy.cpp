#include "tissue/anatomy.hpp"

#include "math/random.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

constexpr double samples_per_gyrus = 24, most_samples = 400;

/// Random plane waves of nearly one length. The lines where their sum is zero wind and keep their
/// distance, as sulci do.
class Folds {
 public:
  explicit Folds(const CortexDefinition& cortex) : width_(cortex.gyrus_width) {
    for (std::size_t k = 0; k < waves_.size(); ++k) {
      const auto random = [&](int which) { return double{noise(cortex.seed, 3 * k + which)}; };
      const double angle = pi * (static_cast<double>(k) + 0.5 * random(0)) / waves_.size();
      const double number = pi / width_ * (1.1 + 0.2 * random(1));
      waves_[k] = {number * Vec3d{std::cos(angle), 0, std::sin(angle)}, pi * random(2)};
    }
  }

  /// 0 at the bottom of a sulcus, and nearly 1 on a crown.
  double height(Vec3d point) const {
    // Shearing each axis by a wave along the other makes the folds meander.
    point.x += 0.2 * width_ * std::sin(3.9 * point.z / width_ + waves_[0].phase);
    point.z += 0.2 * width_ * std::sin(3.3 * point.x / width_ + waves_[1].phase);
    double value = 0;
    Vec3d slope{};
    for (const Wave& wave : waves_) {
      const double phase = dot(wave.number, point) + wave.phase;
      value += std::sin(phase);
      slope += std::cos(phase) * wave.number;
    }
    // This is a quarter turn on a crown, however high the sum is there. The constant rounds off
    // the saddles, where sulci meet.
    const double strength = sqrt(0.5 * waves_.size());
    const double steepness =
        sqrt(length_squared(slope) * square(width_ / pi) + square(0.7 * strength));
    const double turn = std::atan2(abs(value), steepness) / (pi / 2);
    // A narrow cleft with a round floor, under broad shoulders.
    const double floor = 0.05, away = sqrt(square(turn) + square(floor)) - floor;
    return 0.72 * (1 - std::exp(-away / 0.11)) + 0.28 * std::sin(min(1.0, 1.3 * turn) * pi / 2);
  }

 private:
  struct Wave {
    Vec3d number;
    double phase;
  };

  double width_;
  std::array<Wave, 14> waves_{};
};

void check(const CortexDefinition& cortex) {
  check_box("bounds", cortex.bounds);
  const Vec3d size = cortex.bounds.max - cortex.bounds.min;
  const double narrowest = max(size.x, size.z) * (samples_per_gyrus / 4) / most_samples;
  check_positive("gyrus_width", cortex.gyrus_width, {narrowest, 1, "m", "mm"});
  check_range("sulcus_depth", cortex.sulcus_depth, {0, 0.9 * size.y, "m"});
}

}  // namespace

TriangleMesh generate_cortex(const CortexDefinition& cortex) {
  check(cortex);
  const auto& [low, high] = cortex.bounds;
  const auto samples = [&](double side) {
    const double wanted = std::ceil(side / cortex.gyrus_width * samples_per_gyrus);
    return static_cast<std::uint32_t>(clamp(wanted, 2.0, most_samples));
  };
  const std::uint32_t columns = samples(high.x - low.x), rows = samples(high.z - low.z);
  const auto top = [&](std::uint32_t column, std::uint32_t row) {
    return column + (columns + 1) * row;
  };

  TriangleMesh mesh;
  const Folds folds(cortex);
  double highest = 0;
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      Vec3d point{std::lerp(low.x, high.x, static_cast<double>(column) / columns), 0,
                  std::lerp(low.z, high.z, static_cast<double>(row) / rows)};
      point.y = folds.height(point - 0.5 * (low + high));
      highest = max(highest, point.y);
      mesh.vertices.push_back(point);
    }
  }
  for (Vec3d& vertex : mesh.vertices)
    vertex.y = high.y - cortex.sulcus_depth * (highest - vertex.y);

  const auto add_quadrilateral = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                     std::uint32_t d) {
    mesh.triangles.push_back({a, b, c});
    mesh.triangles.push_back({c, d, a});
  };
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      add_quadrilateral(top(column, row), top(column, row + 1), top(column + 1, row + 1),
                        top(column + 1, row));
    }
  }

  std::vector<std::uint32_t> rim;
  rim.reserve(columns);
  for (std::uint32_t column = 0; column < columns; ++column) rim.push_back(top(column, 0));
  for (std::uint32_t row = 0; row < rows; ++row) rim.push_back(top(columns, row));
  for (std::uint32_t column = columns; column > 0; --column) rim.push_back(top(column, rows));
  for (std::uint32_t row = rows; row > 0; --row) rim.push_back(top(0, row));
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  const auto count = static_cast<std::uint32_t>(rim.size());
  for (std::uint32_t k = 0; k < count; ++k) {
    const Vec3d above = mesh.vertices[rim[k]];
    mesh.vertices.push_back({above.x, low.y, above.z});
    const std::uint32_t next = (k + 1) % count;
    add_quadrilateral(rim[k], rim[next], first + next, first + k);
    mesh.triangles.push_back({first + k, first + next, first + count});
  }
  mesh.vertices.push_back({0.5 * (low.x + high.x), low.y, 0.5 * (low.z + high.z)});
  return mesh;
}

}  // namespace cruor
