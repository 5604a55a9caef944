#pragma once

#include "surface/blobs.hpp"
#include "surface/tiles.hpp"

namespace cruor {

inline constexpr float most_thickness = 8;

CRUOR_INLINE Vec3<int> step_along(int axis, int sign = 1) {
  return {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

/// Calls `visit(node, axis)` for the edge of each of a tile's vertices, in their order.
template <class Visit>
CRUOR_INLINE void for_each_crossing(const Tiles& tiles, int t, Visit visit) {
  for (int axis = 0; axis < 3; ++axis) {
    for (NodeMask left = tiles.tile[t].crossed[axis]; left != 0; left &= left - 1)
      visit(Node{t, lowest_bit(left)}, axis);
  }
}

/// Places one tile's vertices, and gives them what the kernels around them carry.
template <class Lane>
struct PlaceVertices {
  static constexpr const char* name = "surface: vertices";

  using Real = typename Lane::Real;

  CRUOR_INLINE void operator()(const Meshing& meshing, int t) const {
    const Tiles& tiles = meshing.tiles;
    const Offset first = tiles.first_vertex[t], end = tiles.first_vertex[t + 1];
    if (first == end) return;
    const Vec3f corner = meshing.lattice.first_node(tiles.key[t]);
    Vec3f* next = meshing.vertices.position + first;
    for_each_crossing(tiles, t, [&](Node node, int axis) {
      const float from = node.field(tiles), to = node.moved(tiles, step_along(axis)).field(tiles);
      // No two vertices may fall together, or a reader that welds them would pinch the surface.
      const float part = clamp((Meshing::level - from) / (to - from + 1e-20F), 0.02F, 0.98F);
      *next++ = corner + meshing.lattice.cube * (cast<float>(Lattice::place_of(node.index)) +
                                                 part * cast<float>(step_along(axis)));
    });
    for (Offset v = first; v < end; v += Lane::width)
      dress(meshing, v, static_cast<int>(min<Offset>(end - v, Lane::width)));
  }

 private:
  /// Sums of what kernels carry, weighted by their values.
  template <class Value>
  struct Sample {
    Value field, leading, clot;
    Vec3<Value> descent, outward, velocity;
    Value nearest;  ///< the blob that adds most, counted from the first that was met
  };

  static CRUOR_INLINE void dress(const Meshing& meshing, Offset first, int count) {
    const Blobs& blobs = meshing.blobs;
    float places[3][Lane::width];
    Bounds<float> box;
    for (int k = 0; k < Lane::width; ++k) {
      const Vec3f place = meshing.vertices.position[first + min(k, count - 1)];
      box.include(place);
      for (int axis = 0; axis < 3; ++axis) places[axis][k] = place[axis];
    }
    const Vec3<Real> at{Lane::load(places[0]), Lane::load(places[1]), Lane::load(places[2])};
    const Real zero = 0;
    Sample<Real> sum{zero, zero, zero, splat(zero), splat(zero), splat(zero), zero};
    Real greatest = 0;
    int first_blob = -1;
    for_each_near<Lane>(meshing, box, blob_radius(meshing), [&](int j) {
      const Blob& blob = blobs.blob[j];
      const Vec3<Real> offset = at - cast<Real>(blobs.center(j));
      const Vec3<Real> turned = cast<Real>(blob.shape)(offset);
      const Real fall = max(1.0F - dot(offset, turned), zero);
      const Real slope = blob.peak * square(fall), value = slope * fall;
      first_blob = first_blob < 0 ? j : first_blob;
      sum.nearest = select(value > greatest, Real(static_cast<float>(j - first_blob)), sum.nearest);
      greatest = max(greatest, value);
      sum.field = sum.field + value;
      sum.leading = mul_add(value, Real(blob.leading), sum.leading);
      sum.clot = mul_add(value, Real(blob.clot), sum.clot);
      sum.descent = mul_add(slope, turned, sum.descent);
      sum.outward = mul_add(value, cast<Real>(blob.outward), sum.outward);
      sum.velocity = mul_add(value, cast<Real>(blob.velocity), sum.velocity);
    });

    const Real share = 1.0F / max(sum.field, Real(1e-20F));
    const Vec3<Real> normal = steadied(sum.descent, share * sum.outward);
    const Real results[] = {normal.x,
                            normal.y,
                            normal.z,
                            share * sum.velocity.x,
                            share * sum.velocity.y,
                            share * sum.velocity.z,
                            min(share * sum.leading, Real(1)),
                            sum.nearest,
                            min(share * sum.clot, Real(1))};
    float lanes[9][Lane::width];
    for (int k = 0; k < 9; ++k) Lane::store(lanes[k], results[k]);
    const Vertices& vertices = meshing.vertices;
    for (int k = 0; k < count; ++k) {
      const Offset v = first + k;
      vertices.normal[v] = unit(Vec3f{lanes[0][k], lanes[1][k], lanes[2][k]});
      const int nearest = min(max(first_blob, 0) + static_cast<int>(lanes[7][k]), blobs.count - 1);
      const float thickness = press(meshing.mirrors[blobs.blob[nearest].particle],
                                    vertices.position[v], vertices.normal[v]);
      vertices.position[v] = meshing.cloud.spacing * vertices.position[v];
      if (!vertices.velocity) continue;
      vertices.velocity[v] = {lanes[3][k], lanes[4][k], lanes[5][k]};
      vertices.concentration[v] = lanes[6][k];
      vertices.clot[v] = lanes[8][k];
      vertices.thickness[v] = meshing.cloud.spacing * thickness;
    }
  }

  /// The field's own normal follows every particle. The direction away from the neighbours is of a
  /// field twice blurred, and is taken as far as there is a body of liquid under it and the two
  /// agree.
  static CRUOR_INLINE Vec3<Real> steadied(Vec3<Real> descent, Vec3<Real> outward) {
    const Vec3<Real> sharp = descent / sqrt(length_squared(descent) + 1e-30F);
    const Real strength = sqrt(length_squared(outward) + 1e-30F);
    const Vec3<Real> smooth = outward / strength;
    const Real trust = clamp(10.0F * strength - 0.5F, Real(0), Real(1)) *
                       clamp(10.0F * dot(sharp, smooth) - 8.5F, Real(0), Real(1));
    return mul_add(trust, smooth - sharp, sharp);
  }

  /// Squeezes what lies behind a wall into a thin layer on it, so no triangle folds over. Returns
  /// the most that the liquid under the vertex can be thick.
  static CRUOR_INLINE float press(const Mirrors& mirrors, Vec3f& position, Vec3f& normal) {
    float thickness = most_thickness;
    bool wetted = false;
    for (int k = 0; k < mirrors.count; ++k) {
      const Mirrors::Plane& plane = mirrors.plane[k];
      const float height = plane.height(position) - plane.seat;
      const float facing = dot(normal, plane.normal);
      if (facing > 0.1F || mirrors.count == 1) thickness = min(thickness, max(height, 0.0F));
      if (height >= 0) continue;
      position -= 0.995F * height * plane.normal;
      if (facing > -0.5F) continue;
      normal = -plane.normal;
      wetted = true;
    }
    return wetted ? most_thickness : thickness;
  }
};

/// Walks in from each of a tile's vertices, against its normal, to the surface on the other side.
struct SoundThickness {
  static constexpr const char* name = "surface: thickness";

  CRUOR_INLINE void operator()(const Meshing& meshing, int t) const {
    const Tiles& tiles = meshing.tiles;
    Offset v = tiles.first_vertex[t];
    for_each_crossing(
        tiles, t, [&](Node node, int axis) __attribute__((always_inline)) {
          float& thickness = meshing.vertices.thickness[v];
          const Node start = node.is_inside(tiles) ? node : node.moved(tiles, step_along(axis));
          thickness = clamp(sound(meshing, v++, start, thickness), 0.0F, thickness);
        });
  }

 private:
  static CRUOR_INLINE float sound(const Meshing& meshing, Offset v, Node node, float most) {
    const Tiles& tiles = meshing.tiles;
    const Vertices& vertices = meshing.vertices;
    const Vec3f normal = vertices.normal[v];
    const float cube = meshing.lattice.cube * meshing.cloud.spacing;
    const Vec3f pace = max(abs(normal), splat(1e-6F));
    const Vec3f stride{cube / pace.x, cube / pace.y, cube / pace.z};
    // Reflections add up to a layer at each end.
    float end = most + 2 * mirror_reach * meshing.cloud.spacing;
    // It goes a tile at a time while it can, and then node by node.
    Vec3<int> gone{};
    for (float cubes = Lattice::side; end > 0; cubes += Lattice::side) {
      const Vec3f way = -cubes * normal;
      const Vec3<int> to =
          cast<int>(Vec3f{round_to_even(way.x), round_to_even(way.y), round_to_even(way.z)});
      const Node next = node.moved(tiles, to - gone);
      if (!next.is_inside(tiles)) break;
      node = next, gone = to;
      end -= Lattice::side * cube;
    }
    for (Vec3f due = 0.5F * stride; - largest(-due) < end;) {
      const int axis = due.x < min(due.y, due.z) ? 0 : due.y < due.z ? 1 : 2;
      const bool forward = (axis == 0 ? normal.x : axis == 1 ? normal.y : normal.z) < 0;
      const Node next = node.moved(tiles, step_along(axis, forward ? 1 : -1));
      if (!next.is_inside(tiles)) {
        const std::uint32_t far = (forward ? node : next).vertex(tiles, axis);
        return dot(vertices.position[v] - vertices.position[far], normal);
      }
      node = next;
      due += {axis == 0 ? stride.x : 0, axis == 1 ? stride.y : 0, axis == 2 ? stride.z : 0};
    }
    return most;
  }
};

}  // namespace cruor
