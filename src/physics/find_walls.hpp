#pragma once

#include "geometry/outlook.hpp"
#include "physics/separation.hpp"
#include "physics/walls.hpp"

namespace cruor {

/// The share of density that several walls add together. Where the solid behind one is also behind
/// a nearer one, it counts once.
struct WallShares {
  float total = 0;
  float fresh[Walls::most];  ///< how much of each wall's own share counts
  float slope[Walls::most];  ///< of the total, along each wall's normal

  CRUOR_INLINE WallShares(const Kernel& kernel, const Walls& walls) {
    Kernel::WallShare own[Walls::most];
    for (int k = 0; k < walls.count; ++k) {
      // No move within a solid changes the share, so its pressure would build up into a jet.
      const float distance = walls.wall[k].distance;
      own[k] = distance < 0 ? Kernel::WallShare{} : kernel.wall_share(distance);
      Overlap overlap[Walls::most];
      fresh[k] = 1;
      for (int m = 0; m < k; ++m) {
        overlap[m] = overlap_of(kernel, walls.wall[m], own[m], walls.wall[k]);
        fresh[k] *= overlap[m].fresh;
      }
      const float value = fresh[k] * own[k].value;
      total += value;
      slope[k] = fresh[k] * own[k].slope;
      // The slopes must be the total's true gradient, or a crease would pump energy into the
      // liquid.
      for (int m = 0; m < k && value > 0; ++m) {
        slope[m] += value / overlap[m].fresh * overlap[m].by_nearer;
        slope[k] += value / overlap[m].fresh * overlap[m].by_farther;
      }
    }
    // In a gap narrower than itself a particle would be too dense alone, and no pressure could
    // help.
    constexpr float most = 0.6F;
    for (int k = 0; k < walls.count && total > most; ++k) slope[k] *= most / total;
    total = min(total, most);
  }

 private:
  /// The part of a farther wall's share that a nearer one leaves, and its slopes with their
  /// distances.
  struct Overlap {
    float fresh, by_nearer, by_farther;
  };

  /// A fit to the exact overlap: whole if the two face the same way, the product of the shares at
  /// right angles, and none across a gap. It fades out as the farther wall's foot sinks behind the
  /// nearer, which is where the search stops reporting it.
  static CRUOR_INLINE Overlap overlap_of(const Kernel& kernel, const Wall& nearer,
                                         Kernel::WallShare share, const Wall& farther) {
    const float cosine = dot(nearer.normal, farther.normal);
    const float product = 0.85F * min(1 + cosine, 1.0F);
    const Overlap across{1 - product * share.value, -product * share.slope, 0};
    if (cosine <= Walls::facing) return across;
    const float apart = sqrt(max((1 - cosine) / (1 - Walls::facing), 0.0F));
    const float per_height = 2.5F * kernel.inverse_spacing;
    const float seen =
        clamp(per_height * (nearer.distance - cosine * farther.distance), 0.0F, 1.0F);
    const float fading = seen < 1 ? apart * across.fresh * per_height : 0;
    return {apart * seen * across.fresh, apart * seen * across.by_nearer + fading,
            -cosine * fading};
  }
};

/// Finds the walls near a particle, and what each will do to it.
struct FindWalls {
  static constexpr const char* name = "walls";
  static constexpr bool uneven = true;  ///< its cost lies with the few particles near a solid

  CRUOR_INLINE void operator()(const State& state, int i) const {
    const Settings& settings = state.settings;
    const Vec3f position = state.sorted.position[i].vector;
    const Record velocity = state.sorted.velocity[i];
    state.contacts.drag[i] = {};
    state.contacts.share[i] = {};
    state.contacts.rate[i] = 0;
    state.contacts.count[i] = 0;
    const float travel =
        state.control->step * (length(velocity.vector) + solid_speed_at(state, position));
    const float reach =
        max(Kernel::wall_reach * settings.spacing, 0.75F * settings.spacing + travel);
    if (state.sorted.clearance[i] < max(far_reach(settings, reach), settings.grid.radius) ||
        any_renewed(state)) {
      touch(state, i, search(state, i, reach));
    }
  }

 private:
  static constexpr float undecided = -huge;

  /// The wide kernel of tension feels walls from further off.
  static CRUOR_INLINE float far_reach(const Settings& settings, float reach) {
    return settings.has_tension ? max(reach, 2.5F * settings.spacing) : reach;
  }

  /// What the search has found so far.
  struct Found {
    Walls walls;
    bool may_separate = false;

    CRUOR_INLINE void add(const State& state, int s, Wall wall) {
      const Solid& solid = state.solids[s];
      if (solid.motion.count > 0) wall.normal = solid.now.rotation(wall.normal);
      walls.add(wall, s, solid.shape.hair());
    }
  };

  static CRUOR_INLINE Found search(const State& state, int i, float reach) {
    const float radius = state.settings.grid.radius, far = far_reach(state.settings, reach);
    Found found;
    float clearance = huge;
    for (int s = 0; s < state.solids.count; ++s) {
      const Solid& solid = state.solids[s];
      const Vec3f point = solid.to_local(state.sorted.position[i].vector);
      const float to_bounds = solid.bounds.distance_squared(point);
      if (to_bounds > square(max(far, radius))) {
        clearance = min(clearance, sqrt(to_bounds));
      } else if (solid.shape.is_mesh()) {
        float own =
            solid.deforms() ? search_deforming(state, i, s, point, reach, found) : undecided;
        if (own == undecided) own = search_mesh(state, i, s, point, reach, found);
        clearance = min(clearance, own);
      } else {
        const Wall nearest = for_each_wall(solid.shape, point, far,
                                           [&](const Wall& wall) { found.add(state, s, wall); });
        if (nearest.distance < radius && !solid.shape.never_separates())
          Separation(state, i, solid).by_convex(nearest);
        found.may_separate |= nearest.distance < far;
        clearance = min(clearance, nearest.distance);
      }
    }
    state.sorted.clearance[i] = clearance;
    return found;
  }

  /// This and the next return the clearance from the solid.
  static CRUOR_INLINE float search_mesh(const State& state, int i, int s, Vec3f point, float reach,
                                        Found& found) {
    const Solid& solid = state.solids[s];
    const float radius = state.settings.grid.radius, far = far_reach(state.settings, reach);
    if (state.sorted.clearance[i] < 0 && !solid.deforms() && contains(solid.shape, point)) {
      found.add(state, s, nearest_within(solid.shape.mesh, point, huge).flipped());
      return -solid.shape.skin;
    }
    const Patch patch(solid.shape.mesh, point, max(reach, radius));
    const Wall nearest = for_each_wall(patch, point, reach, solid.shape.hair(),
                                       [&](const Wall& wall) { found.add(state, s, wall); });
    // On a mesh that is costly, so only the nearest is added, and only within the patch.
    if (nearest.distance >= reach && nearest.distance < min(far, radius))
      found.add(state, s, nearest);
    if (nearest.distance < radius) Separation(state, i, solid).by_mesh(patch, nearest);
    found.may_separate = true;
    return nearest.distance;
  }

  /// Gives `undecided` where the triangles are too many. If the mesh has a known outside, only a
  /// triangle that faces away can end a way through it, and so part two particles. The far one
  /// keeps half a spacing off that triangle, which is therefore within `reach`.
  static CRUOR_INLINE float search_deforming(const State& state, int i, int s, Vec3f point,
                                             float reach, Found& found) {
    const Solid& solid = state.solids[s];
    const Collider& shape = solid.shape;
    const float radius = state.settings.grid.radius, far = far_reach(state.settings, reach);
    // The clearance so far tells which question is likely to be the cheapest.
    const float widest = max(reach, radius), sight = 1.3F * widest,
                known = state.sorted.clearance[i];
    if (known >= widest && !solid.deformation.renewed) return known;
    if (known > 0.9F * widest) {
      const float distance = nearest_within(shape.mesh, point, sight).distance;
      if (distance >= widest) return distance;
    }
    const float look = shape.facing != 0 && known < 0.6F * widest ? reach : widest;
    Outlook outlook(shape.mesh, point, look);
    Wall nearest = outlook.overflows() ? Wall{{}, huge} : outlook.nearest();
    if (nearest.distance >= look) nearest = nearest_within(shape.mesh, point, sight);
    if (nearest.distance >= widest) return nearest.distance;
    if (shape.facing != 0 &&
        (known < 0 || faces_away(shape, shape.mesh.triangle(nearest.face), point)) &&
        find_way_out(shape, point, nearest)) {
      found.add(state, s, nearest);
      return -shape.skin;
    }
    if (outlook.overflows()) return undecided;

    if (nearest.distance < far) found.add(state, s, nearest);
    Wall wall = nearest;
    for (int count = 1; count < Walls::most && wall.distance < reach; ++count) {
      outlook.rule_out(wall, shape.hair());
      wall = outlook.nearest();
      if (wall.distance < reach) found.add(state, s, wall);
    }
    Patch behind(shape.mesh);
    outlook.list_behind(shape.facing, behind);
    if (!behind.empty()) Separation(state, i, solid).by_mesh(behind, nearest);
    found.may_separate |= !behind.empty();
    return nearest.distance;
  }

  static CRUOR_INLINE void touch(const State& state, int i, const Found& found) {
    const Walls& walls = found.walls;
    const Settings& settings = state.settings;
    const Control& control = *state.control;
    const Vec3f position = state.sorted.position[i].vector;
    const float rest_distance = 0.5F * settings.spacing;
    // A particle that is too near comes out over a few steps, as all at once would throw it.
    const float recovery_time = (settings.settling ? 1.0F : 5.0F) * control.easing_time;
    const WallShares shares(settings.kernel, walls);

    Vec3f gradient{};
    float rate = 0;
    for (int k = 0; k < walls.count; ++k) {
      const Wall& wall = walls.wall[k];
      const Solid& solid = state.solids[walls.owner[k]];
      const Vec3f wall_velocity =
          solid.velocity_at(position - rest_distance * wall.normal, wall.face);
      const float advance = dot(wall_velocity, wall.normal);
      gradient += shares.slope[k] * wall.normal;
      rate -= shares.slope[k] * advance;

      // The shear stress of a linear profile down to the wall, on the first layer of particles.
      const float in_first_layer =
          clamp(1.5F - wall.distance * settings.kernel.inverse_spacing, 0.0F, 1.0F);
      const float drag = solid.slip ? 0
                                    : shares.fresh[k] * square(in_first_layer) /
                                          (settings.spacing * max(wall.distance, rest_distance));
      state.contacts.drag[i].vector += drag * wall_velocity;
      state.contacts.drag[i].scalar += drag;

      float wanted = rest_distance;
      for (int m = 0; m < walls.count; ++m) {
        // In a narrow gap it keeps to the middle.
        if (dot(wall.normal, walls.wall[m].normal) > -0.5F) continue;
        wanted =
            min(wanted, max(0.5F * (wall.distance + walls.wall[m].distance), solid.shape.skin));
      }
      const float overlap = min(wanted - wall.distance, settings.spacing);
      const ContactColumn& column = state.contacts.column[k];
      column.limit[i] = {
          {wall.normal, advance + overlap / (overlap > 0 ? recovery_time : control.horizon)}};
      column.contact[i] = {shares.slope[k], drag,      wall.distance,     shares.fresh[k], 0,
                           walls.owner[k],  wall.face, found.may_separate};
    }
    state.contacts.share[i] = {{gradient, shares.total}};
    state.contacts.rate[i] = rate;
    state.contacts.count[i] = walls.count;
  }
};

}  // namespace cruor
