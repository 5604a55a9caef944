#include "world/upload.hpp"

#include <limits>

#include "geometry/build_bvh.hpp"
#include "surgery/opening.hpp"
#include "world/materials.hpp"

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
  return settings;
}

Solid upload_solid(const Layout& layout, std::size_t index, Arena& memory) {
  const Region& region = layout.solids[index];
  Solid solid;
  solid.shape = upload_collider(region, memory);
  const bool endless = solid.shape.hollow && !solid.shape.is_mesh();
  solid.bounds = endless ? Bounds<float>{splat(-huge), splat(huge)} : region.bounds();
  solid.motion = layout.motion(index);
  solid.motion.keys = memory.copy(layout.keyframes[index]);
  solid.slip = layout.definition.solids[index].slip;
  solid.wetting = static_cast<float>(std::cos(layout.definition.solids[index].contact_angle));
  solid.now = solid.next = layout.pose(index, 0);
  solid.pivot = solid.now.to_world(cast<float>(solid.motion.pivot));
  return solid;
}

Source upload_source(const Layout& layout, std::size_t index, Arena& memory) {
  const SourceDefinition& definition = layout.definition.sources[index];
  const Opening opening = lay_out_opening(layout, index);
  std::vector<Activation> activation;
  for (const ActivationKey& key : definition.activation)
    activation.push_back({key.time, key.value});
  if (activation.empty()) activation.push_back({0, 1});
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
          .reach = bounds.grown((Kernel::support + 0.5F) * layout.spacing),
          .activation = memory.copy(activation),
          .activation_count = static_cast<int>(activation.size()),
          .solid = layout.solid_index(definition.on),
          .material = layout.material_index(definition.material),
          .flow = definition.flow_rate / layout.particle_volume(),
          .pulse_rate = pulse.rate,
          .pulse_amplitude = pulse.amplitude,
          .start = definition.start,
          .stop = definition.stop.value_or(std::numeric_limits<double>::max()),
          .advance = static_cast<float>(layout.particle_volume() / opening.area)};
}

}  // namespace

State upload_scene(const Layout& layout, const Backend::Traits& traits, Arena& memory) {
  const WorldDefinition& world = layout.definition;
  std::vector<Solid> solids;
  for (std::size_t k = 0; k < world.solids.size(); ++k)
    solids.push_back(upload_solid(layout, k, memory));
  std::vector<Source> sources;
  for (std::size_t k = 0; k < world.sources.size(); ++k)
    sources.push_back(upload_source(layout, k, memory));
  std::vector<Collider> drains;
  for (const DrainDefinition& drain : world.drains) {
    drains.push_back(upload_collider(layout.region(drain.shape), memory));
  }
  std::vector<PressureProbe> probes;
  for (const ProbeDefinition& probe : world.probes) {
    if (probe.kind == ProbeKind::pressure) probes.push_back({layout.place(*probe.position), 0});
  }

  State state{};
  state.settings = settings_of(layout);
  state.control = memory.make<Control>(1);
  const MaterialTables tables = tabulate_materials(layout, state.settings);
  state.materials = upload_list<const Material>(tables.materials, memory);
  state.interfaces = memory.copy(tables.interfaces);
  state.solids = upload_list<Solid>(solids, memory);
  state.sources = upload_list<Source>(sources, memory);
  state.drains = upload_list<const Collider>(drains, memory);
  state.probes = upload_list<PressureProbe>(probes, memory);

  Totals& totals = state.totals;
  totals.materials = state.materials.count;
  totals.drains = state.drains.count;
  totals.stripe_count = traits.stripes;
  totals.stride = (totals.impulse(state.solids.count) / 16 + 1) * 16;  // whole cache lines
  totals.stripes =
      memory.make<std::uint64_t>(static_cast<std::size_t>(traits.stripes) * totals.stride);
  return state;
}

}  // namespace cruor
