#pragma once

#include "physics/chambers.hpp"
#include "physics/walls.hpp"
#include "physics/wide.hpp"

// Surface tension as a continuum surface force (Brackbill, Kothe and Zemach 1992): curvature times
// the gradient of a colour field. Each phase pulls on its own side of an interface, with a share of
// its tension in proportion to its density. A contact angle turns the normals beside a wall. A
// share of the tension is cohesion between pairs instead, which holds together what is too small to
// have a curvature.
namespace cruor {

/// Sums the wide kernel over the particle's own phase, and over the others.
struct SumColour {
  static constexpr const char* name = "tension: colour";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    const WideKernel kernel{state.settings.spacing};
    Real like = 1, unlike = 0, other = 0;
    Vec3<Real> like_gradient = splat(Real(0)), unlike_gradient = like_gradient;
    for_each_wide(state, site, [&](const auto& neighbour, const WidePair<Real>& pair) {
      const Real slope = square(pair.nearness);
      like = like + neighbour.unless_padding(select(pair.alike, slope * pair.nearness, Real(0)));
      unlike = unlike + select(pair.alike, Real(0), slope * pair.nearness);
      like_gradient += Scaled<Real>{select(pair.alike, slope, Real(0)), pair.offset};
      unlike_gradient += Scaled<Real>{select(pair.alike, Real(0), slope), pair.offset};
      other = max(other, select(pair.alike, Real(0), pair.tag));
    });
    site.store(state.survey.like, {Real(kernel.slope()) * like_gradient, WideKernel::peak * like});
    site.store(state.survey.all,
               {Real(kernel.slope()) * unlike_gradient, WideKernel::peak * unlike});
    site.store(state.surface.other, other);
  }
};

/// The colour field at a particle: its phase's share of the space that the walls leave.
struct Colour {
  float value;
  Vec3f gradient;
  float enclosed;  ///< 1 at an interface of two liquids with no air near, and 0 in air
  float open = 1;  ///< the share of the kernel that is not behind a wall
  float wall_slope[Walls::most];  ///< of the share that is, along each wall's normal

  CRUOR_INLINE Colour(const State& state, int i) {
    const WideKernel kernel{state.settings.spacing};
    Vec3f open_gradient{};
    for (int k = 0; k < state.contacts.count[i]; ++k) {
      const Contact& contact = state.contacts.column[k].contact[i];
      const Kernel::WallShare behind = kernel.wall_share(contact.distance);
      const float left = 1 - contact.fresh * behind.value;
      wall_slope[k] = open * contact.fresh * behind.slope;
      open_gradient =
          left * open_gradient - wall_slope[k] * state.contacts.column[k].limit[i].vector;
      open *= left;
    }
    // Where liquids fill all of that space, their own sum measures it, and their disorder cancels.
    const Record like = state.survey.like[i], unlike = state.survey.all[i];
    enclosed = unlike.scalar > 0 ? ramp((like.scalar + unlike.scalar) / open, 0.75F, 0.88F) : 0;
    if (state.sorted.buoyancy[i].sealed) enclosed = 1;
    open += enclosed * (like.scalar + unlike.scalar - open);
    open_gradient += enclosed * (like.vector + unlike.vector - open_gradient);
    value = like.scalar / open;
    gradient = (like.vector - value * open_gradient) / open;
  }
};

CRUOR_INLINE float tension_in_air(const State& state, int i) {
  return state.sorted.blend ? state.sorted.blend[i].tension
                            : state.materials[state.sorted.material[i]].tension;
}

/// What lies outside a particle's phase: air, another liquid, or some of each.
class Outside {
 public:
  CRUOR_INLINE Outside(const State& state, int i, const Colour& colour) {
    const int material = state.sorted.material[i];
    in_air_ = tension_in_air(state, i);
    liquid_ = enclosed_ = colour.enclosed;
    const Record unlike = state.survey.all[i];
    if (unlike.scalar == 0) return;
    other_ =
        state.interfaces[material * state.materials.count + material_of(state.surface.other[i])];
    const float share = -dot(unlike.vector, colour.gradient) /
                        (colour.open * length_squared(colour.gradient) + 1e-20F);
    liquid_ = clamp(1.3F * share, colour.enclosed, 1.0F);
  }

  /// The share of the tension that this phase pulls with.
  CRUOR_INLINE float tension() const { return in_air_ + liquid_ * (other_.tension - in_air_); }

  /// The cosine to ask of the first layer. In air, one row of particles carries the angle, and
  /// curvature is averaged over several, so it must be exaggerated to be reached. The factors are
  /// calibrated on sessile drops.
  CRUOR_INLINE float cosine_on(const Solid& solid) const {
    const float cosine = solid.wetting + liquid_ * (other_.wetting - solid.wetting);
    const float in_air = cosine < 0 ? cosine * (2 + cosine) : min(1.07F * cosine, 1.0F);
    return in_air + enclosed_ * (cosine - in_air);
  }

 private:
  float in_air_;
  float liquid_ = 0, enclosed_ = 0;
  Interface other_{};
};

struct ContactLine {
  float turn;  ///< how far a particle's normal gives way to the contact angle
  float line;  ///< the spacings of line that it stands for
};

/// For a particle `distance` spacings from a wall, along which its colour changes by `along` in a
/// spacing. In air, only the edge of the first layer is a contact line: if the film behind that
/// edge were given the angle too, nothing would stop it spreading. Between liquids, the whole wedge
/// is. There the colour is a share of what the wall leaves, so a shallow wedge would seem steep.
CRUOR_INLINE ContactLine contact_line(float distance, float along, float enclosed) {
  const float edge = ramp(distance, 1.15F, 0.5F) * ramp(along, 0.14F, 0.32F);
  const float wedge = ramp(distance, 2, 1) * ramp(along, 0, 0.02F);
  // A layer and a half carry the wedge, and each phase has half of its change of colour.
  return {edge + enclosed * (wedge - edge), edge + enclosed * (4.0F / 3 * along * wedge - edge)};
}

/// Pa that cohesion at a free surface adds throughout the liquid under it, as a particle too deep
/// to have a wide list bears them. Where there are several phases, it is not known.
CRUOR_INLINE float cohesive_pressure(const State& state, int i) {
  const Settings& settings = state.settings;
  if (!settings.has_tension || settings.seeps || settings.parting_pressure > 0 ||
      state.sorted.buoyancy[i].sealed)
    return 0;
  return cohesion_share * tension_in_air(state, i) / WideKernel{settings.spacing}.moment();
}

/// Finds a particle's normal and how much of a surface it is, and its cohesion; and adds adhesion.
struct MarkSurface {
  static constexpr const char* name = "tension: normals";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    state.surface.normal[i] = state.surface.pull[i] = {};
    state.bodies.parent[i] = outsider;
    if (state.surface.near[i] == 0) return adhere_deep(state, i);
    const float spacing = state.settings.spacing;
    const WideKernel kernel{spacing};
    const Colour colour(state, i);
    const Outside outside(state, i, colour);
    const float cohesion = cohesion_at(state, i);
    const float suction = cohesion * outside.tension() / kernel.moment();

    Vec3f force{}, normal = -unit(colour.gradient);
    SurfacePoint point{2 * suction * state.survey.like[i].vector, colour.gradient,
                       (1 - cohesion) * outside.tension(),
                       (clamp(colour.value, 0.0F, 1.0F) - 0.5F) / kernel.plane_peak()};
    float most_turned = 0;
    for (int k = 0; k < state.contacts.count[i]; ++k) {
      Contact& contact = state.contacts.column[k].contact[i];
      const Vec3f wall = state.contacts.column[k].limit[i].vector;
      const float cosine = outside.cosine_on(state.solids[contact.solid]);
      // A little under the continuum's value, as the first layer packs closer than the bulk.
      contact.adhesion = 0.85F * suction * (1 + cosine) * colour.wall_slope[k];
      force += contact.adhesion * wall;

      const Vec3f along = spacing * (dot(colour.gradient, wall) * wall - colour.gradient);
      const auto [turn, line] =
          contact_line(contact.distance / spacing, length(along), colour.enclosed);
      if (turn <= most_turned) continue;
      most_turned = turn;
      const float sine = sqrt(max(1 - square(cosine), 0.0F));
      normal =
          unit(turn * (sine * unit(along) + cosine * wall) - (1 - turn) * unit(colour.gradient));
      point.solid = contact.solid;
      point.wall = wall;
      point.line = line;
      point.pull = point.tension * line * (cosine * unit(along) - sine * wall);
    }
    // Deeper than about two spacings, the gradient is only the particles' disorder.
    const float size = spacing * length(colour.gradient), weight = size > 1.0F / 15 ? size : 0;
    // What that cuts off is 4 % of an interface, and so of the buoyancy that one may bear.
    if (state.sorted.buoyancy[i].sealed && levels_by_phase(state.settings))
      point.gradient = point.gradient / 0.96F;
    state.force[i].vector += force;
    state.surface.point[i] = point;
    state.surface.normal[i] = {{normal, weight}};
    state.surface.curvature[i].vector.y = colour.enclosed;
    state.bodies.parent[i] = i;
  }

 private:
  /// A deep wall would feel cohesion as a pressure. So the opposite is booked to it, and the
  /// particle joins the surface's body, whose contact lines are relieved of as much. Nothing moves
  /// for it.
  static CRUOR_INLINE void adhere_deep(const State& state, int i) {
    for (int k = 0; k < state.contacts.count[i]; ++k) {
      Contact& contact = state.contacts.column[k].contact[i];
      contact.adhesion =
          -cohesive_pressure(state, i) * covered_area(state, contact) / state.settings.spacing;
    }
    if (adheres(state, i)) state.bodies.parent[i] = i;
  }
};

}  // namespace cruor
