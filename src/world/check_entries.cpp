#include "world/check_entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "world/check.hpp"
#include "world/presets.hpp"
#include "world/tissues.hpp"
#include "world/tools.hpp"

namespace cruor {
namespace {

constexpr Range times{0, max_time, "s"};
constexpr Range tensions{0, 5, "N/m", "mN/m"};

template <class Entry>
std::vector<std::string> names_of(const std::vector<Entry>& entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const Entry& entry : entries) names.push_back(entry.name);
  return names;
}

void check_contact_angle(const std::string& place, double angle) {
  check_range(place + ".contact_angle", angle / pi * 180, {0, 180, "deg"});
}

void check_thinning(const std::string& place, const ShearThinning& curve, double viscosity) {
  check_range(place + ".rest_viscosity", curve.rest_viscosity, {viscosity, 1e6, "Pa s"});
  check_range(place + ".time", curve.time, {0, 1e4, "s"});
  check_range(place + ".a", curve.a, {0.1, 10});
  check_range(place + ".n", curve.n, {0, 1});
}

template <class Key>
void check_key_time(const std::string& place, const std::vector<Key>& keys, std::size_t k) {
  check_range(place + ".time", keys[k].time, times);
  if (k > 0 && keys[k].time <= keys[k - 1].time) {
    throw InputError(place + ".time",
                     fmt::format("must be after the key before it, at {:g} s", keys[k - 1].time));
  }
}

template <class Entry>
void check_schedule(const std::string& place, const Entry& entry) {
  check_range(place + ".start", entry.start, times);
  if (entry.stop) {
    check_range(place + ".stop", *entry.stop, times);
    if (*entry.stop <= entry.start) {
      throw InputError(place + ".stop",
                       fmt::format("must be after \"start\", at {:g} s", entry.start));
    }
  }
  for (std::size_t k = 0; k < entry.activation.size(); ++k) {
    const std::string key = indexed(place + ".activation", k);
    check_key_time(key, entry.activation, k);
    check_range(entry.activation.size() == 1 ? place + ".activation" : key + ".value",
                entry.activation[k].value, {0, 1});
  }
}

template <class Entry>
void check_body(const std::string& place, const Entry& entry) {
  check_contact_angle(place, entry.contact_angle);
  if (entry.pivot) check_point(place + ".pivot", *entry.pivot, 2 * max_coordinate);
  check_motion(place + ".motion", entry.motion);
}

class EntryChecker {
 public:
  explicit EntryChecker(const WorldDefinition& world) : world_(world) {}

  void check_all() {
    check_settings();
    check_count("materials", world_.materials.size(), max_materials);
    for (const MaterialDefinition& material : world_.materials) check(material);
    if (world_.eye) claim_names(*world_.eye);
    check_list("solids", world_.solids);
    check_list("tissues", world_.tissues, max_tissues);
    check_list("fluids", world_.fluids);
    check_list("sources", world_.sources);
    check_list("tools", world_.tools, max_tools);
    check_list("drains", world_.drains);
    check_list("probes", world_.probes);
    check_list("interfaces", world_.interfaces, max_interfaces);
  }

 private:
  void check_settings() const {
    check_positive("spacing", world_.spacing, {1e-7, 10, "m", "mm"});
    check_gravity(world_.gravity);
    check_range("ambient_pressure", world_.ambient_pressure, {-101325, 1e8, "Pa"});
    check_range("clotting_time_scale", world_.clotting_time_scale, {0, 1e6});
    check_range("solver.density_tolerance", world_.solver.density_tolerance, {1e-5, 0.05});
    if (world_.solver.time_step) {
      check_positive("solver.time_step", *world_.solver.time_step, {1e-9, max_time, "s"});
    }
    // The default domain reaches well beyond the farthest entry.
    if (world_.domain) {
      check_box("domain", {world_.domain->min, world_.domain->max}, 1000 * max_coordinate);
    }
  }

  template <class Entry>
  void check_list(const char* list, const std::vector<Entry>& entries,
                  std::size_t limit = max_entries) {
    check_count(list, entries.size(), limit);
    for (std::size_t k = 0; k < entries.size(); ++k) check(indexed(list, k), entries[k]);
  }

  void check(const MaterialDefinition& material) {
    const std::string place = "materials." + material.name;
    check_name(place, material.name);
    if (material.name.find_first_of("/\\") != std::string::npos) {
      throw InputError(place, "a material's name becomes a file name, so it cannot hold / or \\");
    }
    if (!materials_.insert(material.name).second) throw InputError(place, "is defined twice");
    const double lightest = material.is_gas ? 0.05 : 20;
    check_range(place + ".density", material.density, {lightest, 30000, "kg/m3", "g/mL"});
    check_range(place + ".viscosity", material.viscosity, {0, 1e6, "Pa s"});
    check_range(place + ".surface_tension", material.surface_tension, tensions);
    if (material.shear_thinning) {
      check_thinning(place + ".shear_thinning", *material.shear_thinning, material.viscosity);
    }
    if (material.shape_constraint) {
      check_range(place + ".shape_constraint", *material.shape_constraint, {0, 1, "", "%"});
    }
    if (material.clotting_time)
      check_positive(place + ".clotting_time", *material.clotting_time, {0, max_time, "s"});
    if (material.preset && !find_preset(*material.preset)) {
      throw InputError(place + ".preset", unknown_name("preset", *material.preset, preset_names()));
    }
  }

  void check(const std::string& place, const InterfaceDefinition& interface) {
    const auto& [a, b] = interface.between;
    check_material(place + ".between[0]", a);
    check_material(place + ".between[1]", b);
    if (a == b) throw InputError(place + ".between", "must name two different materials");
    if (!pairs_.emplace(std::min(a, b), std::max(a, b)).second) {
      throw InputError(place + ".between", "an earlier entry has the same two materials");
    }
    if (!interface.through.empty() && interface.through != a && interface.through != b) {
      throw InputError(place + ".through", "must be " + in_quotes(a) + " or " + in_quotes(b));
    }
    if (interface.miscible == true && (interface.tension || interface.contact_angle)) {
      throw InputError(place + ".miscible",
                       R"(liquids that mix have no "tension" or "contact_angle")");
    }
    if (interface.tension) check_range(place + ".tension", *interface.tension, tensions);
    if (interface.contact_angle) check_contact_angle(place, *interface.contact_angle);
  }

  void check(const std::string& place, const SolidDefinition& solid) {
    if (!solid.of_eye) claim_name(place, solid.name);
    check_shape(place + ".shape", solid.shape);
    check_body(place, solid);
    check_deforming(place, solid);
  }

  void check(const std::string& place, const TissueEntry& tissue) {
    claim_name(place, tissue.name);
    check_tissue(place, tissue);
    check_contact_angle(place, tissue.contact_angle);
    check_range(place + ".toughness", tissue.toughness, {0, 1e5, "N/m"});
    if (can_bleed(tissue) || !find_preset(tissue.material))
      check_material(place + ".material", tissue.material);
    for (const SourceDefinition& source : sources_of(tissue, world_))
      claim_name(place, source.name);
    check_regions(place, tissue);
  }

  void check(const std::string& place, const FluidDefinition& fluid) const {
    check_material(place + ".material", fluid.material);
    check_shape(place + ".shape", fluid.shape);
    check_range(place + ".velocity", length(fluid.velocity), {0, max_speed, "m/s", "mm/s"});
    if (fluid.volume) check_positive(place + ".volume", *fluid.volume, {0, 1e18, "m3"});
  }

  void check(const std::string& place, const SourceDefinition& source) {
    claim_name(place, source.name);
    if (source.material.empty()) throw InputError(place, R"(needs "material")");
    check_material(place + ".material", source.material);
    check_opening(place, source);
    check_drive(place, source);
    if (source.pulse) {
      check_positive(place + ".pulse.rate", source.pulse->rate, {0, 20, "Hz", "bpm"});
      check_range(place + ".pulse.amplitude", source.pulse->amplitude, {0, 1, "", "%"});
    }
    check_schedule(place, source);
  }

  void check(const std::string& place, const ToolDefinition& tool) {
    claim_name(place, tool.name);
    check_tool(place, tool, world_);
    if (tool.kind == ToolKind::irrigation) check_material(place + ".material", tool.material);
    check_body(place, tool);
    check_schedule(place, tool);
  }

  void check_opening(const std::string& place, const SourceDefinition& source) const {
    if (source.position.has_value() != source.path.empty()) {
      throw InputError(place, R"(needs exactly one of "position" and "path")");
    }
    if (source.position) check_point(place + ".position", *source.position);
    if (source.path.size() == 1) throw InputError(place + ".path", "needs at least two points");
    for (std::size_t k = 0; k < source.path.size(); ++k) {
      check_point(indexed(place + ".path", k), source.path[k]);
    }
    std::vector<std::string> carriers = names_of(world_.solids);
    for (const ToolDefinition& tool : world_.tools) carriers.push_back(tool.name);
    for (const TissueEntry& tissue : world_.tissues) carriers.push_back(tissue.name);
    if (!source.on.empty() && std::ranges::count(carriers, source.on) == 0) {
      throw InputError(place + ".on", unknown_name("solid", source.on, carriers));
    }
    if (source.diameter) {
      check_positive(place + ".diameter", *source.diameter,
                     {0, max(0.1, 200 * world_.spacing), "m", "mm"});
    }
    if (source.direction) check_direction(place + ".direction", *source.direction);
  }

  void check(const std::string& place, const DrainDefinition& drain) {
    claim_name(place, drain.name);
    check_shape(place + ".shape", drain.shape);
  }

  void check(const std::string& place, const ProbeDefinition& probe) {
    claim_name(place, probe.name);
    if (probe.kind == ProbeKind::volume) {
      if (!probe.shape || probe.position) {
        throw InputError(place, R"(a volume probe needs a "shape", and no "position")");
      }
      check_shape(place + ".shape", *probe.shape);
      return;
    }
    if (!probe.position || probe.shape) {
      throw InputError(place, R"(a pressure or level probe needs a "position", and no "shape")");
    }
    check_point(place + ".position", *probe.position);
  }

  void claim_names(const EyeDefinition& eye) {
    for (const SolidDefinition& solid : world_.solids) {
      if (solid.of_eye) owners_.emplace(solid.name, "a part of the eye");
    }
    for (std::size_t k = 0; k < eye.vents.size(); ++k)
      claim_name(indexed("eye.vents", k), eye.vents[k].name);
  }

  /// These names share one space, as they all head columns of one table.
  void claim_name(const std::string& place, const std::string& name) {
    check_name(place + ".name", name);
    if (const auto [owner, is_new] = owners_.emplace(name, place); !is_new) {
      throw InputError(place + ".name",
                       in_quotes(name) + " is already the name of " + owner->second);
    }
  }

  void check_material(const std::string& place, const std::string& name) const {
    if (materials_.contains(name)) return;
    std::vector<std::string> known = preset_names();
    known.insert(known.end(), materials_.begin(), materials_.end());
    throw InputError(place, unknown_name("material", name, known));
  }

  const WorldDefinition& world_;
  std::set<std::string> materials_;
  std::set<std::pair<std::string, std::string>> pairs_;
  std::map<std::string, std::string> owners_;
};

}  // namespace

void check_drive(const std::string& place, const SourceDefinition& source) {
  if (source.flow_rate.has_value() == source.pressure.has_value()) {
    throw InputError(place, R"(needs exactly one of "flow_rate" and "pressure", or a "vessel")");
  }
  check_range(place + ".flow_rate", source.flow_rate.value_or(0), {0, 1e9, "m3/s"});
  check_range(place + ".pressure", source.pressure.value_or(0), {0, 1e6, "Pa"});
  check_range(place + ".resistance", source.resistance.value_or(0), {0, 1e20, "Pa s/m3"});
  if (source.resistance && !source.pressure) {
    throw InputError(place + ".resistance", R"(is only for a source with a "pressure")");
  }
}

void check_gravity(Vec3d gravity) {
  check_range("gravity", length(gravity), {0, 5000, "m/s2", "mm/s2"});
}

void check_motion(const std::string& place, const std::vector<MotionKey>& motion) {
  for (std::size_t k = 0; k < motion.size(); ++k) {
    const std::string key = indexed(place, k);
    check_key_time(key, motion, k);
    check_point(key + ".translate", motion[k].translate);
    check_direction(key + ".rotate.axis", motion[k].rotate.axis);
    check_range(key + ".rotate.angle", motion[k].rotate.angle, {-1e7, 1e7, "rad"});
  }
}

void check_entries(const WorldDefinition& world) { EntryChecker(world).check_all(); }

}  // namespace cruor
