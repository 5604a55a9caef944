#include "io/mesh/check_spacing.hpp"

#include <algorithm>
#include <vector>

#include "io/mesh/file_limits.hpp"

namespace cruor {
namespace {

constexpr std::size_t samples = 40;

// In a liquid the nearest neighbour is 0.7 to 1.1 spacings away.
constexpr double crowded = 0.4, scattered = 1.4;

/// In spacings. The fewer the particles, the likelier that they are all lone drops.
double widest_gap(std::size_t particles) {
  return particles >= 1000 ? scattered : particles >= 100 ? 100 : huge;
}

/// From some of the particles to their nearest neighbours, in rising order.
std::vector<double> nearest_distances(std::span<const Vec3d> particles) {
  std::vector<double> distances;
  for (std::size_t i = 0; i < particles.size(); i += particles.size() / samples + 1) {
    double nearest = huge;
    for (const Vec3d& other : particles) {
      const Vec3d offset = other - particles[i];
      const double squared = square(offset.x) + square(offset.y) + square(offset.z);
      if (squared < nearest && squared > 0) nearest = squared;
    }
    if (nearest < huge) distances.push_back(sqrt(nearest));
  }
  std::ranges::sort(distances);
  return distances;
}

std::string likely_mistake(double distance, double spacing) {
  const auto is_about = [&](double factor) {
    return distance > crowded * factor * spacing && distance < scattered * factor * spacing;
  };
  if (is_about(2)) return fmt::format("if that is their radius, the spacing is {:g}", 2 * spacing);
  if (is_about(1e-3)) {
    return fmt::format("a bare number is in metres: did you mean \"{:g} mm\"?", spacing);
  }
  if (is_about(1e3)) {
    return fmt::format("if the file is in millimetres, give the bare number {:g}", 1e3 * spacing);
  }
  return "one particle stands for a cube of liquid whose side is the spacing";
}

}  // namespace

void check_spacing(std::span<const Vec3d> particles, double spacing) {
  const std::vector<double> distances = nearest_distances(particles);
  if (distances.empty()) return;
  const double typical = distances[distances.size() / 2];
  // A splash may be mostly spray, so it is judged by its closest tenth.
  const bool too_small = distances[distances.size() / 10] > widest_gap(particles.size()) * spacing;
  if (!too_small && typical >= crowded * spacing) return;
  reject("the particles are about {:.2g} m apart, so a spacing of {:g} m is too {}; {}", typical,
         spacing, too_small ? "small" : "large", likely_mistake(typical, spacing));
}

}  // namespace cruor
