#pragma once

#include <map>
#include <optional>
#include <span>

#include "geometry/pliant_sheet.hpp"
#include "render/stain_mark.hpp"
#include "world/layout.hpp"
#include "world/world.hpp"

namespace cruor {

/// The solids that deform, as carriers of marks. A mark is kept where it lies at rest, and is put
/// in place for each picture. One whose tissue has been removed has no place.
class Carriers {
 public:
  /// The layout outlives this.
  explicit Carriers(const Layout& layout) : layout_(layout) {}

  void show(std::span<const DeformedSolid> solids);

  /// Null for a rigid solid. Its move is done.
  const PliantSheet* sheet(std::size_t solid) const;

  /// Keeps a mark on a solid that deforms, for as long as it has a place.
  void keep(const StainMark& mark);
  std::vector<StainMark> kept() const;  ///< in place
  std::vector<StainMark> at_rest() const;

  /// The same marks in place. Those on rigid solids are as they were.
  std::vector<StainMark> placed(std::span<const StainMark> marks) const;

 private:
  struct Kept {
    StainMark mark;
    PliantSheet::Anchor anchor;
  };

  struct Carrier {
    PliantSheet sheet;
    std::uint64_t version = 0;
    std::vector<Kept> kept;
  };

  PliantSheet::Anchor anchor_of(const PliantSheet& sheet, const StainMark& mark) const;
  StainMark place(const PliantSheet& sheet, const Kept& own) const;

  const Layout& layout_;
  std::map<std::size_t, Carrier> carriers_;
};

}  // namespace cruor
