#pragma once

#include <cruor/cruor.h>

#include <array>
#include <deque>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "io/scene/scene.hpp"

namespace cruor::capi {

struct Entry {
  cruor_handle handle = 0;  ///< 0 while its slot is free
  cruor_kind kind = 0;
  std::string name;
  std::size_t index = 0;  ///< in the definition's list; of a tool or tissue, that of its solid
  std::uint32_t generation = 0;
};

/// The handles of one world. The engine's indices shift as entries come and go, so a handle stands
/// for a kind and a name. It holds the world's number, a slot, and how often that has been used.
class Entries {
 public:
  Entries();

  /// Takes in a completed scene. What it lacks goes stale, and what is new gets a handle.
  void follow(const Scene& scene);

  /// These throw if the handle is not a live one of this world's, or is of none of the kinds.
  const Entry& at(cruor_handle handle) const;
  const Entry& at(cruor_handle handle, std::initializer_list<cruor_kind> kinds) const;
  const Entry& solid_at(cruor_handle handle) const;

  bool has(cruor_kind kind, const std::string& name) const {
    return slot_of_.contains({kind, name});
  }

  /// Throws InputError if there is none.
  cruor_handle find(cruor_kind kind, const std::string& name) const;

  /// In the definition's order. Sources leave out the jets of tools.
  const std::vector<cruor_handle>& list(cruor_kind kind) const;

  /// For each of the engine's solids, its own handle or that of its tool or tissue.
  const std::vector<cruor_handle>& solids() const { return solids_; }

 private:
  using Key = std::pair<cruor_kind, std::string>;

  std::size_t open_slot(const Key& key);

  std::uint64_t world_;
  std::deque<Entry> slots_;  ///< a host may hold the address of a name
  std::vector<std::size_t> free_;
  std::map<Key, std::size_t> slot_of_;
  std::array<std::vector<cruor_handle>, CRUOR_KIND_LIGHT + 1> lists_;
  std::vector<cruor_handle> solids_;
};

}  // namespace cruor::capi
