#include "world/evacuate.hpp"

#include <optional>

#include "math/random.hpp"

namespace cruor {
namespace {

constexpr float clear = 0.25F;  // spacings from the solid

class Exits {
 public:
  Exits(const Layout& layout, const Scenery& scenery, int solid)
      : layout_(layout), scenery_(scenery), solid_(solid) {}

  /// Straight out if it can, and otherwise along the best of 26 bearings.
  std::optional<Vec3f> find(Vec3f from, const Wall& wall, std::uint32_t id) const {
    // Without this, a whole column of a lattice would come out on one spot.
    const Vec3f scatter = 0.2F * noise_vector(0, id);
    std::optional<Vec3f> best = along(from, unit(wall.normal + scatter), huge);
    for (int k = 0, bearings = best ? 0 : 27; k < bearings; ++k) {
      const Vec3f bearing = cast<float>(Vec3<int>{k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1});
      if (const auto exit = along(from, unit(bearing), best ? length(*best - from) : huge))
        best = exit;
    }
    return best;
  }

 private:
  /// Each stride is as long as is sure to leave it short of its goal.
  std::optional<Vec3f> along(Vec3f from, Vec3f heading, float farthest) const {
    constexpr int most_strides = 200;
    const float spacing = layout_.spacing;
    Vec3f point = from;
    for (int stride = 0; stride < most_strides && length(point - from) < farthest; ++stride) {
      const float distance = scenery_.nearest(solid_, point, spacing).distance;
      if (distance >= clear * spacing) return point;
      const Vec3f next = point + (max(-distance, 0.0F) + 0.3F * spacing) * heading;
      if (is_barred(point, next)) break;
      point = next;
    }
    return {};
  }

  /// A sheet that has landed keeps each particle on the side where it found it.
  bool is_barred(Vec3f from, Vec3f to) const {
    for (int s = 0; s < std::ssize(layout_.solids); ++s) {
      const Collider shape = scenery_.collider(s);
      if (s == solid_ && shape.has_inside) continue;
      const Pose<float> pose = scenery_.pose(s);
      if (bars(shape, pose.to_local(from), pose.to_local(to))) return true;
    }
    return false;
  }

  const Layout& layout_;
  const Scenery& scenery_;
  int solid_;
};

}  // namespace

bool evacuate(const Layout& layout, const Scenery& scenery, int solid, HostParticles& particles) {
  const Exits exits(layout, scenery, solid);
  bool moved = false;
  for (std::size_t i = 0; i < particles.id.size(); ++i) {
    if (particles.material[i] == Particles::removed) continue;
    Vec3f& position = particles.position[i].vector;
    const Wall wall = scenery.nearest(solid, position, layout.spacing);
    if (wall.distance >= clear * layout.spacing) continue;
    if (const auto exit = exits.find(position, wall, particles.id[i]))
      position = *exit, moved = true;
  }
  return moved;
}

}  // namespace cruor
