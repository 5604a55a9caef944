#include "world/complete_interfaces.hpp"

#include <fmt/core.h>

#include <bitset>
#include <map>

#include "world/check.hpp"
#include "world/complete.hpp"
#include "world/presets.hpp"

namespace cruor {
namespace {

using MaterialSet = std::bitset<max_materials>;

void fill_in(InterfaceDefinition& interface, const MaterialDefinition& a,
             const MaterialDefinition& b) {
  const InterfaceDefinition usual = default_interface(a, b);
  if (interface.through.empty()) {
    interface.through = interface.contact_angle ? a.name : usual.through;
  }
  if (interface.tension || interface.contact_angle) interface.miscible = false;
  if (!interface.miscible) interface.miscible = usual.miscible;
  if (interface.miscible == true) return;

  if (!interface.tension) interface.tension = usual.tension.value_or(antonoff_tension(a, b));
  if (!interface.contact_angle) {
    const double angle = usual.contact_angle.value_or(pi / 2);
    interface.contact_angle = interface.through == usual.through ? angle : pi - angle;
  }
}

/// `mixes[a]` holds the materials that a mixes with, itself among them.
void check_transitive(const std::vector<MaterialDefinition>& materials,
                      const std::vector<MaterialSet>& mixes) {
  for (std::size_t a = 0; a < mixes.size(); ++a) {
    for (std::size_t b = 0; b < mixes.size(); ++b) {
      if (!mixes[a][b]) continue;
      const MaterialSet beyond = mixes[b] & ~mixes[a];
      if (beyond.none()) continue;
      std::size_t c = 0;
      while (!beyond[c]) ++c;
      throw InputError("interfaces",
                       fmt::format("{0} mixes with {1}, and {1} with {2}, but {0} does not mix "
                                   "with {2}; set \"miscible\" for one of these pairs",
                                   in_quotes(materials[a].name), in_quotes(materials[b].name),
                                   in_quotes(materials[c].name)));
    }
  }
}

}  // namespace

void complete_interfaces(WorldDefinition& world) {
  const std::vector<MaterialDefinition>& materials = world.materials;
  std::map<std::string, std::size_t> index;
  for (std::size_t k = 0; k < materials.size(); ++k) index[materials[k].name] = k;
  MaterialSet used;
  for (std::size_t k = 0; k < materials.size(); ++k) used[k] = is_in_use(materials[k], world);

  std::vector<MaterialSet> listed(materials.size()), mixes(materials.size());
  const auto note = [&](const InterfaceDefinition& interface, std::size_t a, std::size_t b) {
    listed[a][b] = listed[b][a] = true;
    mixes[a][b] = mixes[b][a] = used[a] && used[b] && interface.miscible == true;
  };
  for (InterfaceDefinition& interface : world.interfaces) {
    const std::size_t a = index.at(interface.between[0]), b = index.at(interface.between[1]);
    fill_in(interface, materials[a], materials[b]);
    note(interface, a, b);
  }
  for (std::size_t a = 0; a < materials.size(); ++a) {
    mixes[a][a] = true;
    for (std::size_t b = a + 1; b < materials.size(); ++b) {
      if (!used[a] || !used[b] || listed[a][b]) continue;
      note(world.interfaces.emplace_back(default_interface(materials[a], materials[b])), a, b);
    }
  }
  check_transitive(materials, mixes);
}

}  // namespace cruor
