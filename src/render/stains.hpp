#pragma once

#include <unordered_map>
#include <vector>

#include "render/carriers.hpp"
#include "render/moment.hpp"
#include "render/stain_mark.hpp"
#include "world/layout.hpp"

namespace cruor {

/// With no normal, a burn shows on both sides of a sheet.
std::vector<StainMark> marks_of(std::span<const Burn> burns);

/// Remembers where cloudy liquids, such as blood, have touched the solids. What they leave is far
/// thinner than a particle: a wet film that drains within seconds, over a stain that lasts.
class Stains {
 public:
  explicit Stains(const World& world) : Stains(world.layout()) {}
  explicit Stains(Layout layout);
  Stains(const Stains&) = delete;

  /// The world's, with its appearances complete, and its solids' own keyframes.
  const Layout& layout() const { return layout_; }

  /// Lays what has come since the last moment. The first includes the wounds.
  void update(const Moment& moment);
  void update(const World& world);  ///< lays nothing twice at one time

  /// Read it only into stains that are new.
  void exchange(const Archive& archive);

  /// The marks on rigid solids, which only grow; `carriers` keeps the others.
  const std::vector<StainMark>& lasting() const { return lasting_; }

  /// The film as it is now, in the order of the solids. A mark's weight is its wetness.
  std::vector<StainMark> film() const;

  const Carriers& carriers() const { return carriers_; }

 private:
  struct Touch {
    std::size_t solid;
    Vec3f point;     ///< in the layout, with the solid at its starting pose
    Vec3f normal{};  ///< there, if the solid deforms
  };

  struct Cell {
    StainMark mark;           ///< with the optical depth of its last visitor
    float concentration = 0;  ///< the strongest so far
    std::uint32_t visits = 0, last_visitor = 0;
    float wetness = 0;  ///< in visits, which drain away
  };

  void mark_wounds();
  void file_marks(std::span<const DeformedSolid> deformed);
  std::uint64_t key_of(const StainMark& mark) const;
  std::optional<Touch> touch_of(std::size_t solid, Vec3f point) const;
  std::optional<Wall> wall_under(const Touch& touch) const;
  void drain(double interval);
  void mark_trail(const Touch& touch, Vec3f from, const Particle& particle, double interval);
  Cell* cell_at(const Touch& touch);
  void visit(Cell& cell, const Particle& particle, float wetness);

  Layout layout_;
  Carriers carriers_;
  std::vector<Vec3f> films_;  ///< the optical depth that each material leaves behind
  std::unordered_map<std::uint64_t, Cell> cells_;
  std::vector<Cell*> wet_;
  std::unordered_map<std::uint32_t, Touch> touches_;  ///< by particle, at the last moment
  std::vector<StainMark> fresh_, lasting_;
  std::vector<std::uint8_t> marked_wounds_;
  std::optional<double> time_;
};

}  // namespace cruor
