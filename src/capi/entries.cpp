#include "capi/entries.hpp"

#include <fmt/format.h>

#include <atomic>
#include <tuple>
#include <utility>

#include "capi/values.hpp"
#include "world/check.hpp"

namespace cruor::capi {
namespace {

constexpr unsigned slot_bits = 16, generation_bits = 24, world_bits = 24;
constexpr std::uint64_t mask(unsigned bits) { return (std::uint64_t{1} << bits) - 1; }

constexpr std::array nouns = {"material", "solid", "tool",   "tissue", "source",
                              "drain",    "probe", "camera", "light"};

/// All that worlds share: it lets one tell its own handles from another's.
std::atomic<std::uint64_t> worlds_made;

[[noreturn]] void refuse(const std::string& message) { throw Refusal(CRUOR_BAD_HANDLE, message); }

}  // namespace

Entries::Entries() : world_(1 + worlds_made++ % mask(world_bits)) {}

std::size_t Entries::open_slot(const Key& key) {
  if (free_.empty()) {
    free_.push_back(slots_.size());
    slots_.emplace_back();
  }
  const std::size_t slot = free_.back();
  free_.pop_back();
  Entry& entry = slots_[slot];
  std::tie(entry.kind, entry.name) = key;
  entry.generation = (entry.generation + 1) & mask(generation_bits);
  entry.handle = (world_ << generation_bits | entry.generation) << slot_bits | slot;
  return slot;
}

void Entries::follow(const Scene& scene) {
  std::map<Key, std::size_t> gone = std::exchange(slot_of_, {});
  lists_ = {};
  solids_.clear();
  const auto note = [&](cruor_kind kind, const std::string& name, std::size_t index) {
    const Key key{kind, name};
    const auto kept = gone.extract(key);
    Entry& entry = slots_[slot_of_[key] = kept ? kept.mapped() : open_slot(key)];
    entry.index = index;
    return lists_[kind].emplace_back(entry.handle);
  };
  const auto note_all = [&](cruor_kind kind, const auto& list) {
    for (std::size_t k = 0; k < list.size(); ++k) note(kind, list[k].name, k);
  };
  const WorldDefinition& world = scene.world;
  for (const SolidDefinition& solid : world.solids) {
    const cruor_kind kind = solid.of_tool     ? CRUOR_KIND_TOOL
                            : solid.of_tissue ? CRUOR_KIND_TISSUE
                                              : CRUOR_KIND_SOLID;
    solids_.push_back(note(kind, solid.name, solids_.size()));
  }
  for (std::size_t k = 0; k < world.sources.size(); ++k) {
    if (!world.sources[k].of_tool) note(CRUOR_KIND_SOURCE, world.sources[k].name, k);
  }
  note_all(CRUOR_KIND_MATERIAL, world.materials);
  note_all(CRUOR_KIND_DRAIN, world.drains);
  note_all(CRUOR_KIND_PROBE, world.probes);
  note_all(CRUOR_KIND_CAMERA, scene.look.cameras);
  note_all(CRUOR_KIND_LIGHT, scene.look.lights);
  for (const auto& [key, slot] : gone) {
    slots_[slot].handle = 0;
    free_.push_back(slot);
  }
}

const Entry& Entries::at(cruor_handle handle) const {
  const std::size_t slot = handle & mask(slot_bits);
  if (handle == 0) refuse("the handle is null");
  if (handle >> (slot_bits + generation_bits) != world_ || slot >= slots_.size())
    refuse("the handle is not one of this world's");
  if (slots_[slot].handle != handle) refuse("the handle is stale: its entry has been removed");
  return slots_[slot];
}

const Entry& Entries::at(cruor_handle handle, std::initializer_list<cruor_kind> kinds) const {
  const Entry& entry = at(handle);
  if (std::ranges::count(kinds, entry.kind) > 0) return entry;
  std::vector<const char*> wanted;
  for (const cruor_kind kind : kinds) wanted.push_back(nouns[kind]);
  refuse(fmt::format("{} is a {}, and this call needs a {}", in_quotes(entry.name),
                     nouns[entry.kind], fmt::join(wanted, " or a ")));
}

const Entry& Entries::solid_at(cruor_handle handle) const {
  return at(handle, {CRUOR_KIND_SOLID, CRUOR_KIND_TOOL, CRUOR_KIND_TISSUE});
}

cruor_handle Entries::find(cruor_kind kind, const std::string& name) const {
  if (const auto found = slot_of_.find({kind, name}); found != slot_of_.end())
    return slots_[found->second].handle;
  std::vector<std::string> known;
  for (const cruor_handle handle : list(kind)) known.push_back(at(handle).name);
  throw InputError("", unknown_name(nouns[kind], name, known));
}

const std::vector<cruor_handle>& Entries::list(cruor_kind kind) const {
  check_choice("kind", kind, CRUOR_KIND_LIGHT);
  return lists_[kind];
}

}  // namespace cruor::capi
