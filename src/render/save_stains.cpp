// What lasts of the stains, by the names of their solids.

#include <algorithm>

#include "render/stains.hpp"
#include "state/archive.hpp"

namespace cruor {
namespace {

/// Exchanges the rows that lie on each solid. `columns(table)` lists their members.
template <class Row, class SolidOf, class Columns>
void exchange_rows(const Archive& archive, const char* name, const WorldDefinition& world,
                   std::vector<Row>& rows, SolidOf solid_of, Columns columns) {
  std::vector<std::vector<Row>> by_solid(world.solids.size());
  for (Row& row : rows) by_solid[solid_of(row)].push_back(row);
  rows.clear();
  for (std::size_t s = 0; s < by_solid.size(); ++s) {
    if (!archive.is_reading() && by_solid[s].empty()) continue;
    columns(archive["solids"][world.solids[s].name]["form"]["stains"].table(name, by_solid[s]));
    for (Row& row : by_solid[s]) solid_of(rows.emplace_back(row)) = s;
  }
}

template <class Table, class... Members>
Table& mark_columns(Table& table, Members... to_mark) {
  return table("position", to_mark..., &StainMark::position)(
      "normal", to_mark..., &StainMark::normal)("radius", to_mark..., &StainMark::radius)(
      "weight", to_mark..., &StainMark::weight)("optical_depth", to_mark...,
                                                &StainMark::optical_depth);
}

}  // namespace

void Stains::exchange(const Archive& archive) {
  const WorldDefinition& world = layout_.definition;
  archive["stains"].value("time", time_);
  for (std::size_t k = 0; k < world.sources.size(); ++k) {
    std::uint8_t& is_marked = marked_wounds_[k];
    archive["sources"][world.sources[k].name]["opening"].value("is_marked", is_marked);
  }

  std::vector<StainMark> marks = lasting_;
  for (const auto& more : {carriers_.at_rest(), fresh_})
    marks.insert(marks.end(), more.begin(), more.end());
  exchange_rows(
      archive, "marks", world, marks, [](StainMark & mark) -> auto& { return mark.solid; },
      [](auto table) { mark_columns(table); });

  // Those that are wet come first, in the order in which they are drawn.
  std::vector<Cell> cells;
  cells.reserve(cells_.size());
  for (const Cell* cell : wet_) cells.push_back(*cell);
  for (const auto& [key, cell] : cells_) {
    if (cell.wetness == 0) cells.push_back(cell);
  }
  exchange_rows(
      archive, "cells", world, cells, [](Cell & cell) -> auto& { return cell.mark.solid; },
      [](auto table) {
        mark_columns(table, &Cell::mark)("concentration", &Cell::concentration)(
            "visits", &Cell::visits)("last_visitor", &Cell::last_visitor)("wetness",
                                                                          &Cell::wetness);
      });

  using Entry = std::pair<std::uint32_t, Touch>;
  std::vector<Entry> touches(touches_.begin(), touches_.end());
  exchange_rows(
      archive, "touches", world, touches, [](Entry & entry) -> auto& { return entry.second.solid; },
      [](auto table) { table("id", &Entry::first)("point", &Entry::second, &Touch::point); });

  if (!archive.is_reading()) return;
  fresh_ = std::move(marks);
  touches_ = {touches.begin(), touches.end()};
  for (const Cell& saved : cells) {
    const auto [entry, is_new] = cells_.try_emplace(key_of(saved.mark), saved);
    if (is_new && saved.wetness > 0) wet_.push_back(&entry->second);
  }
}

}  // namespace cruor
