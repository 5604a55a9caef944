#pragma once

#include "physics/state.hpp"

namespace cruor {

/// Takes out of a particle's list the neighbours that a solid separates from it.
class Separation {
 public:
  CRUOR_INLINE Separation(const State& state, int particle, const Solid& solid)
      : state_(state), solid_(solid), particle_(particle), own_(local(particle)) {}

  /// `nearest` is the solid's nearest wall, in its own frame. A neighbour can only be cut off by
  /// what reaches as far in front of that wall as the neighbour does, which is rarely anything.
  CRUOR_INLINE void by_convex(const Wall& nearest) const {
    const Collider& shape = solid_.shape;
    drop_if([&](Vec3f other, Vec3f from, Vec3f to) {
      return nearest.height(other - own_) < shape.skin && separates(shape, from, to);
    });
  }

  CRUOR_INLINE void by_mesh(const Patch& patch, const Wall& nearest) const {
    const Collider& shape = solid_.shape;
    float lowest = nearest.distance;
    drop_if([&](Vec3f other, Vec3f /*from*/, Vec3f /*to*/) {
      lowest = min(lowest, nearest.height(other - own_));
      return false;
    });
    lowest -= shape.skin;
    patch.search(
        square(state_.settings.grid.radius),
        [&](const Bounds<float>& box) {
          return max(box.distance_squared(own_), top_of(box, nearest, own_) < lowest ? huge : 0.0F);
        },
        [&](const Triangle& triangle) {
          if (top_of(triangle, nearest, own_) < lowest) return;
          drop_if([&](Vec3f /*other*/, Vec3f from, Vec3f to) {
            return triangle.crossed_by(from, to, shape.slack());
          });
        });
  }

 private:
  CRUOR_INLINE Vec3f local(int j) const {
    const Period& period = state_.settings.grid.period;
    const Vec3f own = state_.sorted.position[particle_].vector;
    const Vec3f other = state_.sorted.position[j].vector;
    return solid_.to_local(period.any ? other + (period.shortest(other - own) - (other - own))
                                      : other);
  }

  /// Both particles of a pair are given the same segment, so they agree.
  template <class Test>
  CRUOR_INLINE void drop_if(Test test) const {
    state_.lists.drop_if(particle_, [&](int j) {
      const Vec3f other = local(j);
      return test(other, j < particle_ ? other : own_, j < particle_ ? own_ : other);
    });
  }

  const State& state_;
  const Solid& solid_;
  int particle_;
  Vec3f own_;
};

}  // namespace cruor
