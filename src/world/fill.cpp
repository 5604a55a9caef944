#include "world/fill.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "math/random.hpp"
#include "world/input_error.hpp"
#include "world/scenery.hpp"

namespace cruor {
namespace {

/// A fluid's shape, up to a level.
struct Body {
  Region region;
  Vec3f rising;  ///< the direction in which it fills
  float level = huge;

  float depth(Vec3f point) const {
    return min(-region.nearest(point).distance, level - dot(point, rising));
  }
};

/// A lattice cell, and how much of it the fluid takes.
struct Cell {
  Vec3f position;
  float share;
  bool has_room = true;  ///< for a particle
};

/// The room that particles take up.
class Taken {
 public:
  /// No point inside a liquid is as far as this many spacings from a particle.
  static constexpr float reach = 0.9F;

  Taken(const std::vector<Vec3f>& liquid, float spacing) : radius_(reach * spacing) {
    for (const Vec3f& point : liquid) points_.emplace(key_of(point), point);
  }

  bool holds(Vec3f point) const {
    for (int k = 0; k < 8 && !points_.empty(); ++k) {
      const Vec3f corner = cast<float>(Vec3<int>{k % 2, k / 2 % 2, k / 4}) - splat(0.5F);
      for (auto [at, end] = points_.equal_range(key_of(point + 2 * radius_ * corner)); at != end;
           ++at) {
        if (length_squared(at->second - point) < square(radius_)) return true;
      }
    }
    return false;
  }

 private:
  std::uint64_t key_of(Vec3f point) const {
    std::uint64_t key = 0;
    for (int axis = 0; axis < 3; ++axis)
      key = scramble(key + std::llround(std::floor(point[axis] / (2 * radius_))));
    return key;
  }

  float radius_;
  std::unordered_multimap<std::uint64_t, Vec3f> points_;
};

/// Finds the cells that one fluid takes. Blocks of cells that lie wholly in or out of it cost one
/// query, so the time goes with its surface and not with the box around it.
class Filler {
 public:
  Filler(const Layout& layout, const Present& present, const Taken& taken,
         const std::vector<Body>& earlier, Body& body, std::string place, double room)
      : layout_(layout),
        present_(present),
        taken_(taken),
        earlier_(earlier),
        body_(body),
        place_(std::move(place)),
        room_(room) {
    bounds_ = body.region.bounds().clipped(layout.domain);
    for (std::size_t s = 0; s < layout.solids.size(); ++s) {
      poses_.push_back(layout.pose(s, present.time));
      const bool contains = layout.definition.solids[s].hollow && layout.solids[s].has_inside();
      const bool in_place =
          !deforms(s) && length(poses_[s].translation) + length(poses_[s].rotation.vector) == 0;
      if (contains && in_place) bounds_ = bounds_.clipped(layout.solids[s].bounds());
    }
    if (largest(-bounds_.size()) >= 0) throw no_room();
    lay_lattice();
  }

  std::vector<Vec3f> fill(std::optional<double> wanted) {
    check_fits(wanted ? *wanted : estimate());
    if (wanted) {
      fill_to(*wanted);
    } else {
      collect({0, 0, 0}, counts_);
    }
    const std::size_t count = std::llround(wanted.value_or(total(huge)));
    std::erase_if(cells_, [](const Cell& cell) { return !cell.has_room; });
    if (count == 0 || cells_.empty()) throw no_room();

    // The fullest cells get the particles. Noise thins out a part-filled layer evenly.
    for (std::size_t k = 0; k < cells_.size(); ++k) cells_[k].share += 1e-3F * noise(0, k);
    if (count < cells_.size()) {
      std::ranges::nth_element(cells_, cells_.begin() + static_cast<std::ptrdiff_t>(count),
                               std::greater(), &Cell::share);
    }
    // Slivers along the solids can leave more particles than cells. Settling makes room for those.
    std::vector<Vec3f> positions(count);
    for (std::size_t k = 0; k < count; ++k) {
      Vec3f position = cells_[k < cells_.size() ? k : scramble(k) % cells_.size()].position;
      if (k >= cells_.size())
        position += 0.05F * layout_.spacing * Vec3f{noise(1, k), noise(2, k), noise(3, k)};
      positions[k] =
          layout_.off_sheets(position, 0.25F * layout_.spacing, layout_.up, present_.time);
      // Where a sheet meets a solid, that may have pushed it in.
      if (length_squared(positions[k] - position) > 0 && wall_clearance(positions[k]) < 0)
        positions[k] = position;
    }
    return positions;
  }

 private:
  using Index = Vec3<std::int64_t>;

  bool deforms(std::size_t solid) const {
    return present_.scenery != nullptr && layout_.definition.solids[solid].deformable;
  }

  InputError no_room() const {
    return {
        place_ + ".shape",
        "not one particle fits in the part of this shape that the domain, the solids and earlier "
        "fluids leave free"};
  }

  void check_fits(double particles) const {
    if (particles <= room_) return;
    throw InputError(place_,
                     fmt::format("needs about {:.3g} particles, and memory holds {:.3g}; a "
                                 "spacing of {:.2g} mm or more would fit",
                                 particles, room_,
                                 1100 * layout_.spacing * std::cbrt(particles / max(room_, 1.0))));
  }

  /// Stretches the lattice a little to fit between the sides, and keeps each cell's volume through
  /// its height. It starts from the face where the filling does.
  void lay_lattice() {
    const Vec3f size = bounds_.size(), lean = abs(body_.rising);
    const int upright = lean.y == largest(lean) ? 1 : lean.z == largest(lean) ? 2 : 0;
    const float spacing = layout_.spacing;
    pitch_ = splat(spacing);
    corner_ = bounds_.low;
    for (const int axis : {(upright + 1) % 3, (upright + 2) % 3}) {
      const float across = max(std::round(size[axis] / spacing), 1.0F);
      pitch_[axis] = clamp(size[axis] / across, 0.95F * spacing, 1.05F * spacing);
      pitch_[upright] *= spacing / pitch_[axis];
    }
    for (int axis = 0; axis < 3; ++axis) {
      const float count = max(std::ceil(size[axis] / pitch_[axis] - 1e-3F), 1.0F);
      counts_[axis] = static_cast<std::int64_t>(count);
      if (axis == upright && body_.rising[axis] < 0)
        corner_[axis] = bounds_.high[axis] - count * pitch_[axis];
    }
  }

  /// How far a point is from the solids and the earlier fluids.
  float wall_clearance(Vec3f point) const {
    float least = -largest(max(layout_.domain.low - point, point - layout_.domain.high));
    for (std::size_t s = 0; s < poses_.size(); ++s) {
      if (!layout_.solids[s].has_inside()) continue;
      const Wall wall = deforms(s) ? present_.scenery->nearest(static_cast<int>(s), point)
                                   : layout_.solids[s].nearest(poses_[s].to_local(point));
      least = min(least, wall.distance);
    }
    return least;
  }

  /// The same, from earlier fluids too.
  float clearance(Vec3f point) const {
    float least = wall_clearance(point);
    for (const Body& other : earlier_) least = min(least, -other.depth(point));
    return least;
  }

  /// How much of the eighth of a cell around a point the fluid takes.
  float share_at(Vec3f point) const {
    const auto own_depth = [&](Vec3f at) { return min(body_.depth(at), wall_clearance(at)); };
    const auto share_of = [&](float depth) { return ramp(depth / layout_.spacing, -0.25F, 0.25F); };
    const float depth = own_depth(point), own = share_of(depth);
    float share = own;
    for (const Body& other : earlier_) {
      const float other_depth = other.depth(point), taken = share_of(other_depth);
      // Where two shapes end on the same side, the earlier has the very part that this one wants.
      float agreement = 0;
      for (int axis = 0; axis < 3 && own * (1 - own) * taken * (1 - taken) > 0; ++axis) {
        Vec3f beside = point;
        beside[axis] += 0.05F * layout_.spacing;
        agreement += (own_depth(beside) - depth) * (other.depth(beside) - other_depth);
      }
      const bool alike = agreement > 0.5F * square(0.05F * layout_.spacing);
      share = min(share, alike ? max(own - taken, 0.0F) : 1 - taken);
    }
    return share;
  }

  /// How far inside the free part of the shape a point is.
  float depth(Vec3f point) const { return min(body_.depth(point), clearance(point)); }

  /// The number of particles, roughly, in a time that does not depend on it.
  double estimate() const {
    constexpr int samples = 4096;
    const Vec3d cells = cast<double>(counts_);
    const double in_box = cells.x * cells.y * cells.z;
    if (in_box <= room_) return in_box;
    int inside = 0;
    for (std::uint64_t k = 0; k < samples; ++k) {
      Vec3f point = bounds_.center();
      for (int axis = 0; axis < 3; ++axis)
        point[axis] += 0.5F * bounds_.size()[axis] * noise(axis, k);
      inside += depth(point) > 0 ? 1 : 0;
    }
    return in_box * inside / samples;
  }

  Vec3f point_at(Vec3d index) const {
    return cast<float>(cast<double>(corner_) +
                       Vec3d{index.x * pitch_.x, index.y * pitch_.y, index.z * pitch_.z});
  }

  void collect(Index first, Index end, bool inside = false) {
    const Vec3f center = point_at(0.5 * cast<double>(first + end));
    if (!inside) {
      const float radius = length(point_at(cast<double>(end)) - center), at_center = depth(center);
      if (at_center < -radius) return;
      inside = at_center > radius;
    }
    const Index size = end - first;
    if (largest(size) == 1) {
      const Cell cell = inside ? Cell{center, 1} : cut_cell(center);
      if (cell.share > 0 && !taken_.holds(cell.position)) cells_.push_back(cell);
      check_fits(0.5 * static_cast<double>(cells_.size()));
      return;
    }
    const int axis = size.z == largest(size) ? 2 : size.y == largest(size) ? 1 : 0;
    Index lower_end = end, upper_first = first;
    lower_end[axis] = upper_first[axis] = first[axis] + size[axis] / 2;
    collect(first, lower_end, inside);
    collect(upper_first, end, inside);
  }

  /// Samples a cell that the surface may cut. Its particle goes to the centre if that is clear.
  Cell cut_cell(Vec3f center) const {
    const float enough = 0.1F * layout_.spacing;
    Cell cell{center, 0};
    float clearest = clearance(center);
    const bool crowded = clearest < enough;
    for (int k = 0; k < 8; ++k) {
      Vec3f point = center;
      for (int axis = 0; axis < 3; ++axis) {
        point[axis] += ((k >> axis & 1) != 0 ? 0.25F : -0.25F) * pitch_[axis];
      }
      cell.share += share_at(point) / 8;
      if (const float clear = crowded ? clearance(point) : clearest; clear > clearest) {
        clearest = clear;
        cell.position = point;
      }
    }
    cell.has_room = clearest >= enough;
    return cell;
  }

  float share_below(const Cell& cell, float level) const {
    return cell.share *
           clamp(0.5F + (level - dot(cell.position, body_.rising)) / layout_.spacing, 0.0F, 1.0F);
  }

  double total(float level) const {
    double sum = 0;
    for (const Cell& cell : cells_) sum += share_below(cell, level);
    return sum;
  }

  /// Finds the level that holds `wanted` particles, looking no higher than it must.
  void fill_to(double wanted) {
    const float middle = dot(bounds_.center(), body_.rising);
    const float half = 0.5F * dot(bounds_.size(), abs(body_.rising)), margin = 2 * layout_.spacing;
    float low = middle - half - margin, high = 0;
    for (float height = margin;; height *= 1.5F) {
      high = middle - half + height;
      body_.level = high + margin;
      cells_.clear();
      collect({0, 0, 0}, counts_);
      if (total(high) >= wanted || height > 2 * half + margin) break;
    }
    if (total(high) < 0.99 * wanted - 1) {
      throw InputError(place_ + ".volume",
                       fmt::format("only {:.4g} mL of the shape is free",
                                   1e6 * total(high) * layout_.particle_volume()));
    }
    for (int halving = 0; halving < 24; ++halving) {
      const float level = 0.5F * (low + high);
      (total(level) < wanted ? low : high) = level;
    }
    body_.level = high;
    for (Cell& cell : cells_) cell.share = share_below(cell, high);
    std::erase_if(cells_, [](const Cell& cell) { return cell.share == 0; });
  }

  const Layout& layout_;
  const Present& present_;
  const Taken& taken_;
  const std::vector<Body>& earlier_;
  Body& body_;
  std::string place_;
  double room_;
  std::vector<Pose<float>> poses_;
  Bounds<float> bounds_;
  Vec3f corner_{}, pitch_{};
  Index counts_{};
  std::vector<Cell> cells_;
};

}  // namespace

std::vector<std::vector<Vec3f>> fill_fluids(const Layout& layout,
                                            std::span<const FluidDefinition> fluids,
                                            std::size_t most, const Present& present) {
  const Taken taken(present.liquid, layout.spacing);
  std::vector<std::vector<Vec3f>> filled;
  std::vector<Body> bodies;
  auto room = static_cast<double>(most);
  for (const FluidDefinition& fluid : fluids) {
    const std::string place = fmt::format("fluids[{}]", filled.size());
    Body body{layout.region(fluid.shape), fluid.from == FillFrom::bottom ? layout.up : -layout.up};
    if (!body.region.has_inside()) {
      throw InputError(place + ".shape", "the mesh is not closed, so it has no inside to fill");
    }
    std::optional<double> wanted;
    if (fluid.volume) wanted = *fluid.volume / layout.particle_volume();
    filled.push_back(Filler(layout, present, taken, bodies, body, place, room).fill(wanted));
    room -= static_cast<double>(filled.back().size());
    bodies.push_back(std::move(body));
  }
  return filled;
}

}  // namespace cruor
