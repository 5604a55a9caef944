#include "world/upload.hpp"

#include <algorithm>
#include <limits>

#include "geometry/build_bvh.hpp"
#include "surgery/opening.hpp"
#include "world/materials.hpp"
#include "world/vessels.hpp"

namespace cruor {
namespace {

template <class T>
List<T> upload_list(const std::vector<std::remove_const_t<T>>& items, Arena& memory) {
  return {memory.copy(items), static_cast<int>(items.size())};
}

Collider upload_collider(const Region& region, Arena& memory) {
  Collider collider = region.collider();
  if (const Sheet* sheet = region.sheet()) {
    collider.mesh = {memory.copy(sheet->nodes()), memory.copy(sheet->triangles())};
  }
  return collider;
}

Settings settings_of(const Layout& layout) {
  const WorldDefinition& world = layout.definition;
  const DomainDefinition& domain = *world.domain;
  Settings settings;
  settings.spacing = layout.spacing;
  settings.kernel = {static_cast<float>(1 / world.spacing)};
  settings.grid = make_grid({domain.min - layout.origin, domain.max - layout.origin},
                            {domain.periodic[0], domain.periodic[1], domain.periodic[2]},
                            Kernel::support * world.spacing);
  settings.domain = layout.domain;
  settings.gravity = cast<float>(world.gravity);
  for (int axis = 0; axis < 3; ++axis)
    settings.walled_gravity[axis] = domain.periodic[axis] ? 0 : settings.gravity[axis];
  settings.seed = world.seed;
  settings.method = world.solver.pressure;
  settings.tolerance = static_cast<float>(world.solver.density_tolerance);
  settings.longest_step = static_cast<float>(world.solver.time_step.value_or(0.02));
  for (const auto& keys : layout.keyframes) settings.solids_move |= keys.size() > 1;
  for (const SolidDefinition& solid : world.solids) settings.solids_move |= solid.deformable;
  settings.has_tools = !world.tools.empty();
  settings.ages = std::ranges::count(world.tools, ToolKind::cautery, &ToolDefinition::kind) > 0;
  return settings;
}

Solid upload_solid(const Layout& layout, std::size_t index, Arena& memory) {
  const Region& region = layout.solids[index];
  Solid solid;
  // A mesh that deforms is sent by its owner.
  if (!layout.definition.solids[index].deformable)
    solid.shape = solid.next_shape = upload_collider(region, memory);
  const bool endless = solid.shape.hollow && !solid.shape.is_mesh();
  solid.bounds = endless ? Bounds<float>{splat(-huge), splat(huge)} : region.bounds();
  solid.motion = layout.motion(index);
  solid.motion.keys = memory.copy(layout.keyframes[index]);
  solid.slip = layout.definition.solids[index].slip;
  solid.is_tool = layout.definition.solids[index].of_tool;
  solid.wetting = static_cast<float>(std::cos(layout.definition.solids[index].contact_angle));
  solid.now = solid.next = layout.pose(index, layout.start);
  solid.pivot = solid.now.to_world(cast<float>(solid.motion.pivot));
  return solid;
}

template <class Entry>
Schedule upload_schedule(const Entry& entry, Arena& memory) {
  std::vector<Activation> keys;
  keys.reserve(entry.activation.size());
  for (const ActivationKey& key : entry.activation) keys.push_back({key.time, key.value});
  if (keys.empty()) keys.push_back({0, 1});
  return {memory.copy(keys), static_cast<int>(keys.size()), entry.start,
          entry.stop.value_or(std::numeric_limits<double>::max())};
}

Tool upload_tool(const Layout& layout, const ToolDefinition& definition, Arena& memory) {
  return {.kind = definition.kind,
          .solid = layout.solid_index(definition.name),
          .tip = layout.place(*definition.position),
          .direction = cast<float>(unit(*definition.direction)),
          .radius = static_cast<float>(definition.diameter.value_or(0) / 2),
          .schedule = upload_schedule(definition, memory)};
}

void set_rate(Tool& tool, const Layout& layout, const ToolDefinition& definition) {
  tool.rate = definition.power.value_or(0);
  if (tool.kind != ToolKind::suction) return;
  // Wide enough to hold a few particles, and for the flow to come in at under half a metre a
  // second.
  const double flow = *definition.flow_rate, spacing = layout.definition.spacing;
  tool.radius =
      static_cast<float>(max(max(*definition.bore / 2, spacing) + 0.6 * spacing, sqrt(flow / pi)));
  tool.rate = flow / layout.particle_volume();
  tool.mouth.bore_radius = static_cast<float>(*definition.bore / 2);
  tool.mouth.strain = static_cast<float>(
      flow * tube_resistance(1, *definition.bore, *definition.length) / *definition.vacuum);
}

Source upload_source(const Layout& layout, std::size_t index, Arena& memory) {
  const SourceDefinition& definition = layout.definition.sources[index];
  const Opening& opening = layout.opening(index);
  std::vector<Bounds<float>> boxes;
  Bounds<float> bounds;
  for (const Outlet& outlet : opening.outlets)
    bounds.include(boxes.emplace_back(Bounds<float>{outlet.position, outlet.position}));
  std::vector<int> order;
  const std::vector<BvhNode> nodes = build_bvh(boxes, order);
  std::vector<Triangle> markers(order.size());
  for (std::size_t k = 0; k < order.size(); ++k) markers[k].piece = order[k];
  const Pulse pulse = definition.pulse.value_or(Pulse{});
  return {.outlets = memory.copy(opening.outlets),
          .outlet_count = static_cast<int>(opening.outlets.size()),
          .tree = {memory.copy(nodes), memory.copy(markers)},
          .reach = bounds.grown(Source::bud_reach * layout.spacing),
          .schedule = upload_schedule(definition, memory),
          .solid = layout.solid_index(definition.on),
          .material = layout.material_index(definition.material),
          .pulse_rate = pulse.rate,
          .pulse_amplitude = pulse.amplitude,
          .advance = static_cast<float>(layout.particle_volume() / opening.area),
          .openness = definition.of_tissue ? 0.0F : 1.0F,
          .is_metered = layout.definition.eye.has_value()};
}

}  // namespace

void upload_materials(const Layout& layout, State& state, Backend& backend) {
  Settings settings = settings_of(layout);
  const MaterialTables tables = tabulate_materials(layout, settings);
  upload(backend, state.materials.items, tables.materials);
  upload(backend, state.interfaces, tables.interfaces);

  // A thick jet is a flow in its own right, and gets the short steps that it needs.
  constexpr int most_outlets = 7;
  const float jet_speed = 0.7F * settings.spacing / settings.calm_step();
  std::vector<Source> sources = download(backend, state.sources.items, state.sources.count);
  settings.jet_speed = state.settings.jet_speed > 0 ? jet_speed : 0;
  for (std::size_t k = 0; k < sources.size(); ++k) {
    Source& source = sources[k];
    const SourceDefinition& definition = layout.definition.sources[k];
    // A tissue sets the flow of its own ooze, and the outlets of all its sources.
    if (definition.of_tissue && !definition.pressure) continue;
    source.drive = drive_of(layout.definition, definition);
    const Opening& opening = layout.opening(k);
    Source laid = source;
    laid.advance = static_cast<float>(layout.particle_volume() / opening.area);
    source.jets = opening.outlets.size() <= most_outlets && laid.top_speed() > 2 * jet_speed;
    if (source.jets) settings.jet_speed = jet_speed;
  }
  upload(backend, state.sources.items, sources);
  std::vector<Tool> tools = download(backend, state.tools.items, state.tools.count);
  for (std::size_t k = 0; k < tools.size(); ++k)
    set_rate(tools[k], layout, layout.definition.tools[k]);
  upload(backend, state.tools.items, tools);
  state.settings = settings;
}

State upload_scene(const Layout& layout, Backend& backend, Arena& memory) {
  const WorldDefinition& world = layout.definition;
  std::vector<Solid> solids;
  solids.reserve(world.solids.size());
  for (std::size_t k = 0; k < world.solids.size(); ++k)
    solids.push_back(upload_solid(layout, k, memory));
  std::vector<Source> sources;
  sources.reserve(world.sources.size());
  for (std::size_t k = 0; k < world.sources.size(); ++k)
    sources.push_back(upload_source(layout, k, memory));
  std::vector<Tool> tools;
  tools.reserve(world.tools.size());
  for (const ToolDefinition& tool : world.tools) tools.push_back(upload_tool(layout, tool, memory));
  std::vector<Collider> drains;
  drains.reserve(world.drains.size());
  for (const DrainDefinition& drain : world.drains) {
    drains.push_back(upload_collider(layout.region(drain.shape), memory));
  }
  std::vector<PressureProbe> probes;
  for (const ProbeDefinition& probe : world.probes) {
    if (probe.kind == ProbeKind::pressure) probes.push_back({layout.place(*probe.position), 0});
  }

  State state{};
  state.control = memory.make<Control>(1);
  state.materials = {memory.make<Material>(world.materials.size()),
                     static_cast<int>(world.materials.size())};
  state.interfaces = memory.make<Interface>(square(world.materials.size()));
  state.solids = upload_list<Solid>(solids, memory);
  state.sources = upload_list<Source>(sources, memory);
  state.tools = upload_list<Tool>(tools, memory);
  state.drains = upload_list<const Collider>(drains, memory);
  state.probes = upload_list<PressureProbe>(probes, memory);
  upload_materials(layout, state, backend);

  Totals& totals = state.totals;
  totals.materials = state.materials.count;
  totals.drains = state.drains.count;
  totals.tools = state.tools.count;
  totals.stripe_count = backend.traits().stripes;
  totals.stride = (totals.impulse(state.solids.count) / 16 + 1) * 16;  // whole cache lines
  totals.stripes =
      memory.make<std::uint64_t>(static_cast<std::size_t>(totals.stripe_count) * totals.stride);
  return state;
}

}  // namespace cruor
