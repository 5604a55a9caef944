#include "render/carriers.hpp"

#include <utility>

namespace cruor {

void Carriers::show(std::span<const DeformedSolid> solids) {
  for (const DeformedSolid& now : solids) {
    const PliantSheet empty(layout_.origin, layout_.solids[now.solid].collider());
    const auto [entry, is_new] = carriers_.try_emplace(now.solid, Carrier{empty});
    Carrier& carrier = entry->second;
    if (std::exchange(carrier.version, now.version) == now.version && !is_new) {
      carrier.sheet.move(1, now.mesh.vertices);
      continue;
    }
    carrier.sheet.replace(now.mesh.triangles, now.rest, now.mesh.vertices, now.mesh.vertices);
    for (Kept& own : carrier.kept) own.anchor = anchor_of(carrier.sheet, own.mark);
    std::erase_if(carrier.kept, [](const Kept& own) { return own.anchor.face < 0; });
  }
}

const PliantSheet* Carriers::sheet(std::size_t solid) const {
  const auto found = carriers_.find(solid);
  return found == carriers_.end() ? nullptr : &found->second.sheet;
}

PliantSheet::Anchor Carriers::anchor_of(const PliantSheet& sheet, const StainMark& mark) const {
  return sheet.anchor(layout_.place(mark.position), mark.normal, 0.5F * mark.radius);
}

StainMark Carriers::place(const PliantSheet& sheet, const Kept& own) const {
  StainMark mark = own.mark;
  mark.position = layout_.origin + cast<double>(sheet.position(own.anchor, 1));
  mark.normal = sheet.turned(own.anchor.face, 1, mark.normal);
  return mark;
}

void Carriers::keep(const StainMark& mark) {
  Carrier& carrier = carriers_.at(mark.solid);
  const Kept own{mark, anchor_of(carrier.sheet, mark)};
  if (own.anchor.face >= 0) carrier.kept.push_back(own);
}

std::vector<StainMark> Carriers::kept() const {
  std::vector<StainMark> marks;
  for (const auto& [solid, carrier] : carriers_) {
    for (const Kept& own : carrier.kept) marks.push_back(place(carrier.sheet, own));
  }
  return marks;
}

std::vector<StainMark> Carriers::at_rest() const {
  std::vector<StainMark> marks;
  for (const auto& [solid, carrier] : carriers_) {
    for (const Kept& own : carrier.kept) marks.push_back(own.mark);
  }
  return marks;
}

std::vector<StainMark> Carriers::placed(std::span<const StainMark> marks) const {
  std::vector<StainMark> moved;
  moved.reserve(marks.size());
  for (const StainMark& mark : marks) {
    const PliantSheet* carrier = sheet(mark.solid);
    if (carrier == nullptr) {
      moved.push_back(mark);
    } else if (const Kept own{mark, anchor_of(*carrier, mark)}; own.anchor.face >= 0) {
      moved.push_back(place(*carrier, own));
    }
  }
  return moved;
}

}  // namespace cruor
