#include "validate/measures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace cruor::validate {
namespace {

/// How much of the samples' sum of squares a damped sine and a constant explain.
double explained(const std::vector<Point>& samples, double frequency, double decay) {
  std::array<Vec3d, 3> gram{};
  Vec3d load{};
  for (const auto& [time, value] : samples) {
    const double envelope = std::exp(-decay * time), phase = frequency * time;
    const Vec3d basis{envelope * std::cos(phase), envelope * std::sin(phase), 1};
    for (int row = 0; row < 3; ++row) gram[row] += basis[row] * basis;
    load += value * basis;
  }
  const auto& [a, b, c] = gram;
  const Vec3d weights =
      (load.x * cross(b, c) + load.y * cross(c, a) + load.z * cross(a, b)) / dot(a, cross(b, c));
  return dot(weights, load);
}

}  // namespace

Particles of_material(Particles particles, int material) {
  std::erase_if(particles, [&](const Particle& each) { return each.material != material; });
  return particles;
}

Vec3d centroid(const Particles& particles) {
  return mean_of(particles, [](const Particle& each) { return each.position; });
}

Vec3d mean_velocity(const Particles& particles) {
  return mean_of(particles, [](const Particle& each) { return cast<double>(each.velocity); });
}

double rms_speed(const Particles& particles) {
  return sqrt(mean_of(
      particles, [](const Particle& each) { return length_squared(cast<double>(each.velocity)); }));
}

Vec3d variance(const Particles& particles) {
  const Vec3d center = centroid(particles);
  return mean_of(particles, [&](const Particle& each) {
    const Vec3d offset = each.position - center;
    return Vec3d{square(offset.x), square(offset.y), square(offset.z)};
  });
}

double surface_height(const Particles& particles, double spacing, double x, double z) {
  constexpr double deviation = 0.6, step = 0.1;  // in spacings, as all below
  std::vector<Vec3d> near;
  double top = 0;
  for (const Particle& particle : particles) {
    const Vec3d point = (particle.position - Vec3d{x, 0, z}) / spacing;
    if (std::hypot(point.x, point.z) > 5 * deviation) continue;
    near.push_back(point);
    top = max(top, point.y + 5 * deviation);
  }
  const double peak = std::pow(2 * pi * square(deviation), -1.5);
  double above = 0;
  for (int level = static_cast<int>(top / step); level >= 0; --level) {
    double fraction = 0;
    for (const Vec3d& point : near) {
      fraction += peak * std::exp(-length_squared(point - Vec3d{0, level * step, 0}) /
                                  (2 * square(deviation)));
    }
    if (fraction >= 0.5) return spacing * step * (level + (fraction - 0.5) / (fraction - above));
    above = fraction;
  }
  return 0;
}

double radius_holding(const Particles& particles, double share) {
  if (particles.empty()) return std::numeric_limits<double>::quiet_NaN();
  std::vector<double> radii(particles.size());
  std::ranges::transform(particles, radii.begin(), [](const Particle& each) {
    return std::hypot(each.position.x, each.position.z);
  });
  std::ranges::sort(radii);
  return radii[std::lround(share * static_cast<double>(radii.size() - 1))];
}

double covered_area(const Particles& particles, double spacing) {
  constexpr int pixels = 8;  // to a spacing
  const double pixel = spacing / pixels;
  std::vector<std::pair<long, long>> covered;
  for (const Particle& particle : particles) {
    const long x = std::lround(particle.position.x / pixel),
               z = std::lround(particle.position.z / pixel);
    for (int k = 0; k < square(pixels); ++k) covered.emplace_back(x + k % pixels, z + k / pixels);
  }
  std::ranges::sort(covered);
  return square(pixel) *
         static_cast<double>(std::unique(covered.begin(), covered.end()) - covered.begin());
}

double share_at_bottom(Particles particles, int material) {
  const std::size_t count = of_material(particles, material).size();
  std::ranges::sort(particles, {}, [](const Particle& each) { return each.position.y; });
  particles.resize(count);
  return mean_of(particles,
                 [&](const Particle& each) { return each.material == material ? 1.0 : 0.0; });
}

double fitted_period(const std::vector<Point>& samples, double guess) {
  double best = 0, best_period = 0;
  for (int k = -500; k <= 500; ++k) {
    const double period = guess * std::exp2(k / 500.0);
    for (int damping = 0; damping <= 40; ++damping) {
      const double fit = explained(samples, 2 * pi / period, 0.05 * damping / period);
      if (fit <= best) continue;
      best = fit;
      best_period = period;
    }
  }
  return best_period;
}

Readings read_after(World& world, double wait, double span) {
  world.advance(wait);
  world.take_readings();
  world.advance(span);
  return world.take_readings();
}

}  // namespace cruor::validate
