#pragma once

#include "geometry/bvh.hpp"
#include "geometry/convex.hpp"

// What a particle asks of a solid's shape: which walls are near, and whether a way is barred.
namespace cruor {

/// A shape in floats, relative to the world's origin, at its starting pose.
struct Collider {
  Convex convex;
  Bvh mesh;  ///< if it has nodes, it is the shape
  bool hollow = false;
  float skin = 0;  ///< no move may end nearer to a mesh than this

  CRUOR_INLINE bool is_mesh() const { return mesh.nodes != nullptr; }
  CRUOR_INLINE float slack() const { return 0.25F * skin; }

  /// Whether the space outside it is convex, so that it cannot come between two particles.
  CRUOR_INLINE bool never_separates() const {
    return !is_mesh() && hollow != (convex.kind == Convex::Kind::plane);
  }
};

/// The nearest walls around a point, nearest first. None lies behind a nearer one.
struct Walls {
  static constexpr int most = 4;

  Wall wall[most];
  int owner[most];
  int count = 0;

  /// Whether the point at `offset` from ours lies behind one of the walls, or within `skin` of that.
  CRUOR_INLINE bool hide(Vec3f offset, float skin) const {
    for (int k = 0; k < count; ++k) {
      if (wall[k].height(offset) < skin) return true;
    }
    return false;
  }

  CRUOR_INLINE void add(const Wall& added, int added_owner, float skin) {
    int place = 0;
    for (; place < count && wall[place].distance <= added.distance; ++place) {
      if (shadows(wall[place], added, skin)) return;
    }
    if (place == most) return;
    int kept = place;
    for (int k = place; k < count; ++k) {
      if (shadows(added, wall[k], skin)) continue;
      wall[kept] = wall[k];
      owner[kept++] = owner[k];
    }
    count = min(kept + 1, most);
    for (int k = count - 1; k > place; --k) {
      wall[k] = wall[k - 1];
      owner[k] = owner[k - 1];
    }
    wall[place] = added;
    owner[place] = added_owner;
  }

 private:
  static CRUOR_INLINE bool shadows(const Wall& nearer, const Wall& farther, float skin) {
    return dot(nearer.normal, farther.normal) > 0.1F &&
           nearer.height(-farther.distance * farther.normal) < skin;
  }
};

/// How far a box reaches in front of a wall that `point` sees.
CRUOR_INLINE float top_of(const Bounds<float>& box, const Wall& wall, Vec3f point) {
  return wall.height(box.center() - point) + 0.5F * dot(box.size(), abs(wall.normal));
}

/// The nearest point of a mesh that no known wall hides, or a distance of `reach` if there is none.
CRUOR_LOCAL Wall next_wall(const Collider& shape, Vec3f point, float reach, const Walls& known) {
  float least = square(reach);
  Vec3f found{};
  const Triangle* nearest = nullptr;
  shape.mesh.search(
      least,
      [&](const Bounds<float>& box) {
        const bool hidden = known.count > 0 && top_of(box, known.wall[0], point) < shape.skin;
        return hidden ? huge : box.distance_squared(point);
      },
      [&](const Triangle& triangle) {
        if (square(triangle.height(point)) >= least) return;
        const Vec3f offset = triangle.offset_to(point);
        if (length_squared(offset) >= least || known.hide(-offset, shape.skin)) return;
        least = length_squared(offset);
        found = offset;
        nearest = &triangle;
      });
  return nearest ? Wall{unit_or(found, nearest->normal), sqrt(least)} : Wall{{}, reach};
}

/// Calls `visit(wall)` for each wall within `reach` of the point. Returns the nearest of all; a mesh
/// is searched as far as `horizon` for it.
template <class Visit>
CRUOR_INLINE Wall for_each_wall(const Collider& shape, Vec3f point, float reach, float horizon,
                                 Visit visit) {
  if (shape.is_mesh()) {
    Walls known;
    Wall wall = next_wall(shape, point, horizon, known);
    const Wall nearest = wall;
    while (wall.distance < reach) {
      visit(wall);
      known.wall[known.count++] = wall;
      if (known.count == Walls::most) break;
      wall = next_wall(shape, point, reach, known);
    }
    return nearest;
  }
  if (!shape.hollow) {
    const Wall wall = shape.convex.nearest(point);
    if (wall.distance < reach) visit(wall);
    return wall;
  }
  Wall nearest{{}, huge};
  shape.convex.for_each_face(point, [&](const Wall& face) {
    if (-face.distance < reach) visit(face.flipped());
    if (-face.distance < nearest.distance) nearest = face.flipped();
  });
  return nearest;
}

/// Whether the shape lies across the segment.
CRUOR_LOCAL bool separates(const Collider& shape, Vec3f from, Vec3f to) {
  if (!shape.is_mesh()) return !shape.never_separates() && enters(shape.convex, from, to);
  const Bounds<float> swept = Bounds<float>{min(from, to), max(from, to)}.grown(shape.skin);
  float open = 1;
  shape.mesh.search(
      open, [&](const Bounds<float>& box) { return box.clipped(swept).empty() ? 1.0F : 0.0F; },
      [&](const Triangle& triangle) {
        if (triangle.crossed_by(from, to, shape.slack())) open = 0;
      });
  return open == 0;
}

/// Whether a particle may not make this move. One that starts inside a solid may come out.
CRUOR_LOCAL bool bars(const Collider& shape, Vec3f from, Vec3f to) {
  if (shape.is_mesh()) {
    if (separates(shape, from, to)) return true;
    const float left = next_wall(shape, to, shape.skin, {}).distance;
    return left < shape.skin && left < next_wall(shape, from, shape.skin, {}).distance;
  }
  const float side = shape.hollow ? -1.0F : 1.0F;
  const float start = side * shape.convex.nearest(from).distance;
  const float end = side * shape.convex.nearest(to).distance;
  return end < min(start, 0.0F) || (start > 0 && separates(shape, from, to));
}

}  // namespace cruor
