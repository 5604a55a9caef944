#include "surgery/opening.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "state/archive.hpp"
#include "world/input_error.hpp"
#include "world/layout.hpp"

namespace cruor {
namespace {

class OpeningBuilder {
 public:
  OpeningBuilder(const Layout& layout, const SourceDefinition& source)
      : layout_(layout), source_(source), carrier_(layout.solid_index(source.on)) {
    for (const Vec3d& point : source.position ? std::vector{*source.position} : source.path) {
      points_.push_back(layout.place(point));
    }
    if (source.direction) aim_ = cast<float>(unit(*source.direction));
    facing_ = aim_.value_or(-layout.up);
    if (carrier_ >= 0) facing_ = starting_side();
  }

  Opening build() {
    const double area = source_.position ? lay_disc() : lay_incision();
    return {std::move(outlets_), max(area, square(layout_.definition.spacing))};
  }

 private:
  /// An open mesh has two sides. The liquid comes out on the one that `direction` points to, or
  /// that the given point is clearly on, or else on the upper one.
  Vec3f starting_side() const {
    const Wall wall = layout_.solids[carrier_].nearest(points_.front());
    if (layout_.solids[carrier_].has_inside()) return wall.normal;
    const bool clear = wall.distance > layout_.spacing;
    const Vec3f hint = aim_.value_or(clear ? wall.normal : layout_.up);
    return dot(hint, wall.normal) < -1e-3F ? -wall.normal : wall.normal;
  }

  /// The nearest point of the carrier and its normal there, on the side that `side` points to.
  Outlet snap(Vec3f point, Vec3f side) const {
    if (carrier_ < 0) return {point, side};
    const Region& solid = layout_.solids[carrier_];
    const Wall wall = solid.nearest(point);
    const bool flip = !solid.has_inside() && dot(wall.normal, side) < 0;
    return {point - wall.distance * wall.normal, flip ? -wall.normal : wall.normal};
  }

  /// False if an outlet's stream is already there, as in a crease, or behind another on a slant.
  bool claim(Vec3f point) {
    if (aim_) point -= dot(point, *aim_) * *aim_;
    point = point / (0.8F * layout_.spacing);
    const auto cell = [&](int k) {
      return std::array{std::lround(point.x) + k % 3 - 1, std::lround(point.y) + k / 3 % 3 - 1,
                        std::lround(point.z) + k / 9 - 1};
    };
    for (int k = 0; k < 27; ++k) {
      for (auto [other, end] = claimed_.equal_range(cell(k)); other != end; ++other) {
        if (length(other->second - point) < 1) return false;
      }
    }
    claimed_.emplace(cell(13), point);
    return true;
  }

  /// Adds the way to `to` along the carrier's surface, by halving until the pieces are short.
  void trace(std::vector<Vec3f>& way, Vec3f to, int halvings) const {
    if (halvings > 0 && length(to - way.back()) > layout_.spacing) {
      trace(way, snap(0.5F * (way.back() + to), facing_).position, halvings - 1);
      trace(way, to, halvings - 1);
    } else {
      way.push_back(to);
    }
  }

  /// An opening with no carrier may still be drawn right on a surface.
  Vec3f off_solids(const Outlet& outlet) const {
    const float gap = 0.5F * layout_.spacing;
    Vec3f point = layout_.off_sheets(outlet.position, gap, outlet.direction, layout_.start);
    if (const int under = layout_.solid_under(point, gap); under >= 0) {
      const Wall wall = layout_.solids[under].nearest(point);
      point += (gap - wall.distance) * wall.normal;
    }
    return point;
  }

  void add_outlet(Vec3f point, Vec3f side) {
    Outlet outlet = snap(point, side);
    if (carrier_ >= 0) {
      // Half a spacing off the surface, or less in a crease too tight for that.
      const Collider& shape = layout_.solids[carrier_].collider();
      const Vec3f base = outlet.position + shape.skin * outlet.direction;
      float height = 0.5F * layout_.spacing - shape.skin;
      while (height > shape.skin && bars(shape, base, base + height * outlet.direction))
        height /= 2;
      outlet.position = base + height * outlet.direction;
    }
    outlet.direction = aim_.value_or(outlet.direction);
    if (carrier_ < 0) outlet.position = off_solids(outlet);
    if (claim(outlet.position)) outlets_.push_back(outlet);
  }

  double lay_disc() {
    const Outlet center = snap(points_.front(), facing_);
    const Vec3f across = layout_.spacing * perpendicular(center.direction);
    const Vec3f along = cross(center.direction, across);
    for (const Vec3f& p : disc_lattice(*source_.diameter, layout_.spacing)) {
      add_outlet(center.position + p.x * across + p.y * along, center.direction);
    }
    return pi / 4 * square(*source_.diameter);
  }

  double lay_incision() {
    std::vector<Vec3f> way{snap(points_.front(), facing_).position};
    for (std::size_t k = 1; k < points_.size(); ++k)
      trace(way, snap(points_[k], facing_).position, 14);
    points_ = way;
    std::vector<float> distance{0};
    for (std::size_t k = 1; k < points_.size(); ++k) {
      distance.push_back(distance.back() + length(points_[k] - points_[k - 1]));
    }
    const int stations = max(static_cast<int>(distance.back() / layout_.spacing + 1e-3F), 1);
    const int rows =
        max(static_cast<int>(std::ceil(*source_.diameter / layout_.spacing - 0.05)), 1);
    Vec3f side = facing_;
    std::size_t k = 1;
    for (int station = 0; station < stations; ++station) {
      const float at =
          distance.back() * (static_cast<float>(station) + 0.5F) / static_cast<float>(stations);
      while (k + 1 < points_.size() && distance[k] < at) ++k;
      const Vec3f along = unit(points_[k] - points_[k - 1]);
      const Outlet center = snap(points_[k - 1] + (at - distance[k - 1]) * along, side);
      side = center.direction;
      const Vec3f across = layout_.spacing * unit_or(cross(side, along), perpendicular(along));
      for (int row = 0; row < rows; ++row) {
        add_outlet(center.position + 0.5F * static_cast<float>(2 * row + 1 - rows) * across, side);
      }
    }
    return distance.back() * *source_.diameter;
  }

  const Layout& layout_;
  const SourceDefinition& source_;
  int carrier_;
  std::vector<Vec3f> points_;
  std::optional<Vec3f> aim_;
  Vec3f facing_{};
  std::vector<Outlet> outlets_;
  std::multimap<std::array<long, 3>, Vec3f> claimed_;
};

/// Successive turns go to outlets far apart, by steps of about the golden section of their number.
std::vector<Outlet> in_turns(const std::vector<Outlet>& outlets) {
  auto stride = static_cast<std::size_t>(0.618 * static_cast<double>(outlets.size())) + 1;
  while (std::gcd(stride, outlets.size()) != 1) ++stride;
  std::vector<Outlet> ordered;
  ordered.reserve(outlets.size());
  for (std::size_t k = 0; k < outlets.size(); ++k)
    ordered.push_back(outlets[k * stride % outlets.size()]);
  return ordered;
}

}  // namespace

std::vector<Vec3f> disc_lattice(double diameter, float spacing) {
  const double area = pi / 4 * square(diameter);
  const auto count = std::max<std::size_t>(std::llround(area / square(spacing)), 1);
  const int extent = static_cast<int>(std::sqrt(static_cast<double>(count) / pi)) + 2;
  std::vector<Vec3f> lattice;
  for (int u = -extent; u <= extent; ++u) {
    for (int v = -extent; v <= extent; ++v) lattice.push_back(cast<float>(Vec3<int>{u, v, 0}));
  }
  std::ranges::stable_sort(lattice, {}, [](Vec3f p) {
    return length_squared(p - Vec3f{0.02F, 0.01F, 0});
  });
  lattice.resize(count);
  const Vec3f middle =
      std::accumulate(lattice.begin(), lattice.end(), Vec3f{}) / static_cast<float>(count);

  for (Vec3f& point : lattice) point -= middle;
  return lattice;
}

Opening lay_out_opening(const Layout& layout, std::size_t source) {
  const SourceDefinition& definition = layout.definition.sources[source];
  if (definition.of_tissue) {
    const double diameter = definition.diameter.value_or(0);
    return {std::vector<Outlet>(disc_lattice(diameter, layout.spacing).size()),
            max(pi / 4 * square(diameter), square(layout.definition.spacing))};
  }
  Opening opening = OpeningBuilder(layout, definition).build();
  const int carrier = layout.solid_index(definition.on);
  const auto moves = [&](int solid) { return solid >= 0 && layout.may_move(solid); };
  for (int s = 0; s < std::ssize(layout.solids); ++s) {
    if (s != carrier && (moves(carrier) || moves(s))) continue;
    const Collider& shape = layout.solids[s].collider();
    std::erase_if(opening.outlets,
                  [&](const Outlet& outlet) { return contains(shape, outlet.position); });
    if (s != carrier && definition.position && !opening.outlets.empty()) {
      // A disc's first outlet is its centre. The rest must not lie behind a sheet from there.
      const Vec3f center = opening.outlets.front().position;
      std::erase_if(opening.outlets, [&](const Outlet& outlet) {
        return separates(shape, center, outlet.position);
      });
    }
    if (opening.outlets.empty()) {
      throw InputError(
          fmt::format("sources[{}]", source),
          fmt::format(
              "the opening lies inside the solid \"{}\"; move it out, or name that solid in \"on\"",
              layout.definition.solids[s].name));
    }
  }
  // Where outlets were lost, the others run faster rather than closer together.
  opening.area = min(opening.area, (static_cast<double>(opening.outlets.size()) + 0.5) *
                                       square(layout.definition.spacing));
  opening.outlets = in_turns(opening.outlets);
  opening.solid = carrier >= 0
                      ? carrier
                      : layout.solid_under(opening.outlets[0].position, 1.5F * layout.spacing);
  return opening;
}

void exchange_outlets(const Archive& archive, std::vector<Outlet>& outlets) {
  archive.table("outlets", outlets)("position", &Outlet::position)("direction", &Outlet::direction)(
      "detour", &Outlet::detour)("shift", &Outlet::shift);
  for (const Outlet& outlet : outlets) {
    archive.require(outlet.detour >= 0 && outlet.detour <= std::ssize(outlets) &&
                        length(outlet.position) + length(outlet.shift) < 1e10F,
                    "outlets");
  }
}

}  // namespace cruor
