#pragma once

#include "physics/state.hpp"

namespace cruor {

/// Takes out of a particle's list the neighbours that a solid separates from it. Both particles
/// of a pair test the same segment, from the one that is sorted first, so they agree.
class Separation {
 public:
  CRUOR_INLINE Separation(const State& state, int particle, const Solid& solid)
      : state_(state), solid_(solid), particle_(particle), own_(local(particle)) {}

  /// `nearest` is the solid's nearest wall, in its own frame. A neighbour can only be cut off by
  /// what reaches as far in front of that wall as the neighbour does, which is rarely anything.
  CRUOR_INLINE void by_convex(const Wall& nearest) const {
    const Collider& shape = solid_.shape;
    state_.lists.drop_if(particle_, [&](int j) {
      const Vec3f other = local(j);
      return nearest.height(other - own_) < shape.skin &&
             (j < particle_ ? separates(shape, other, own_) : separates(shape, own_, other));
    });
  }

  CRUOR_INLINE void by_mesh(const Patch& patch, const Wall& nearest) const {
    bool cut = false;
    for (int first = 0; first < state_.lists.count[particle_]; first += batch)
      cut |= cut_batch(patch, nearest, first);
    if (cut) state_.lists.drop_if(particle_, [&](int j) { return j == particle_; });
  }

 private:
  static constexpr int batch = 32;

  /// Tries a batch of neighbours against each triangle's plane at once, and only those behind it
  /// against the triangle. One that is cut off is replaced by the particle itself.
  CRUOR_INLINE bool cut_batch(const Patch& patch, const Wall& nearest, int first) const {
    const Collider& shape = solid_.shape;
    const int width = state_.lists.width, count = min(state_.lists.count[particle_] - first, batch);
    int* const entries = state_.lists.of(particle_) + first * width;
    float x[batch], y[batch], z[batch], lowest = nearest.distance;
    for (int k = 0; k < batch; ++k) {
      const Vec3f other = k < count ? local(entries[k * width]) : own_;
      x[k] = other.x, y[k] = other.y, z[k] = other.z;
      lowest = min(lowest, nearest.height(other - own_));
    }
    lowest -= shape.skin;
    bool cut = false;
    patch.search(
        square(state_.settings.grid.radius),
        [&](const Bounds<float>& box) {
          return max(box.distance_squared(own_), top_of(box, nearest, own_) < lowest ? huge : 0.0F);
        },
        [&](const Triangle& triangle) {
          const Triangle plane = triangle;
          if (top_of(plane, nearest, own_) < lowest ||
              plane.surely_beyond(own_, state_.settings.grid.radius))
            return;
          const bool own_side = plane.height(own_) > 0;
          unsigned behind = 0;
          CRUOR_VECTORISE
          for (int k = 0; k < batch; ++k)
            behind |= static_cast<unsigned>((plane.height({x[k], y[k], z[k]}) > 0) != own_side)
                      << k;
          for (; behind != 0; behind &= behind - 1) {
            const int k = lowest_bit(behind);
            const Vec3f other{x[k], y[k], z[k]};
            const bool other_first = entries[k * width] < particle_;
            if (!plane.crossed_by(other_first ? other : own_, other_first ? own_ : other,
                                  shape.slack()))
              continue;
            entries[k * width] = particle_;
            cut = true;
          }
        });
    return cut;
  }

  CRUOR_INLINE Vec3f local(int j) const {
    const Period& period = state_.settings.grid.period;
    const Vec3f own = state_.sorted.position[particle_].vector;
    const Vec3f other = state_.sorted.position[j].vector;
    return solid_.to_local(period.any ? other + (period.shortest(other - own) - (other - own))
                                      : other);
  }

  const State& state_;
  const Solid& solid_;
  int particle_;
  Vec3f own_;
};

}  // namespace cruor
