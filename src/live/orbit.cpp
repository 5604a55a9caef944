#include "live/orbit.hpp"

#include "math/pose.hpp"

namespace cruor {
namespace {

constexpr double turn_rate = pi / 2;         ///< rad for half the picture's height
constexpr double least_tilt = 2 * pi / 180;  ///< from the poles

}  // namespace

Ray ray_through(const Viewpoint& eye, double x, double y) {
  const auto [right, above, back] = eye.axes();
  return {eye.position, unit(std::tan(eye.fov / 2) * (x * right + y * above) - back)};
}

Viewpoint orbited(Viewpoint eye, double x, double y) {
  const auto [right, above, back] = eye.axes();
  const Vec3d up = unit(eye.up);
  const double tilt = std::acos(clamp(dot(back, up), -1.0, 1.0));
  const double wanted = clamp(tilt + turn_rate * y, least_tilt, pi - least_tilt);
  const Rotation<double> turn =
      rotation_by(-turn_rate * x * up) * rotation_by((wanted - tilt) * right);
  eye.position = eye.target + turn(eye.position - eye.target);
  return eye;
}

Viewpoint panned(Viewpoint eye, double x, double y) {
  const auto [right, above, back] = eye.axes();
  const Vec3d shift = eye.half_height() * (x * right + y * above);
  eye.position -= shift;
  eye.target -= shift;
  return eye;
}

Viewpoint dollied(Viewpoint eye, double distance) {
  eye.position = eye.target + distance * unit(eye.position - eye.target);
  return eye;
}

}  // namespace cruor
