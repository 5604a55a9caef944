#include "measure/lumpy_ball.hpp"

#include <cmath>

namespace cruor {

Mesh lumpy_ball(double radius, double triangles) {
  const auto rings = static_cast<std::uint32_t>(max(std::sqrt(triangles / 4), 3.0));
  const std::uint32_t around = 2 * rings;
  auto mesh = std::make_shared<TriangleMesh>();
  for (std::uint32_t ring = 0; ring <= rings; ++ring) {
    for (std::uint32_t k = 0; k < around; ++k) {
      const double tilt = pi * ring / rings, turn = 2 * pi * k / around;
      const double width = ring % rings == 0 ? 0 : std::sin(tilt);
      const Vec3d way{std::cos(tilt), width * std::cos(turn), width * std::sin(turn)};
      mesh->vertices.push_back(radius * (1 + 0.04 * std::sin(9 * way.x) * std::cos(7 * way.z)) *
                               way);
      if (ring == rings) continue;
      const std::uint32_t own = ring * around + k, next = ring * around + (k + 1) % around;
      if (ring > 0) mesh->triangles.push_back({own, own + around, next});
      if (ring + 1 < rings) mesh->triangles.push_back({next, own + around, next + around});
    }
  }
  return {mesh};
}

}  // namespace cruor
