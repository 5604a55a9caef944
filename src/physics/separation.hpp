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
  CRUOR_INLINE void apply(const Wall& nearest) const {
    const Collider& shape = solid_.shape;
    if (!shape.is_mesh()) {
      drop_if([&](int j, Vec3f other) {
        return nearest.height(other - own_) < shape.skin &&
               (j < particle_ ? separates(shape, other, own_) : separates(shape, own_, other));
      });
      return;
    }
    float lowest = nearest.distance;
    Bounds<float> spread{own_, own_};
    drop_if([&](int /*j*/, Vec3f other) {
      lowest = min(lowest, nearest.height(other - own_));
      spread.include(other);
      return false;
    });
    lowest -= shape.skin;
    spread = spread.grown(shape.skin);
    shape.mesh.search(
        1,
        [&](const Bounds<float>& box) {
          const Bounds<float> shared = box.clipped(spread);
          return shared.empty() || top_of(shared, nearest, own_) < lowest ? 1.0F : 0.0F;
        },
        [&](const Triangle& triangle) {
          const float top = max(nearest.height(triangle.a - own_),
                                max(nearest.height(triangle.b - own_), nearest.height(triangle.c - own_)));
          if (top < lowest) return;
          // Both particles of a pair test the same segment, so they agree.
          drop_if([&](int j, Vec3f other) {
            return triangle.crossed_by(j < particle_ ? other : own_, j < particle_ ? own_ : other,
                                       shape.slack());
          });
        });
  }

 private:
  CRUOR_INLINE Vec3f local(int j) const {
    const Period& period = state_.settings.grid.period;
    const Vec3f own = state_.sorted.position[particle_].vector;
    const Vec3f other = state_.sorted.position[j].vector;
    return solid_.to_local(period.any ? other + (period.shortest(other - own) - (other - own)) : other);
  }

  template <class Test>
  CRUOR_INLINE void drop_if(Test test) const {
    const NeighbourLists& lists = state_.lists;
    int* list = lists.of(particle_);
    int& count = lists.count[particle_];
    for (int k = count - 1; k >= 0; --k) {
      const int j = list[k * lists.width];
      if (!test(j, local(j))) continue;
      --count;
      list[k * lists.width] = list[count * lists.width];
      list[count * lists.width] = particle_;
    }
  }

  const State& state_;
  const Solid& solid_;
  int particle_;
  Vec3f own_;
};

}  // namespace cruor
