#include <fmt/core.h>

#include "commands.hpp"
#include "io/output/ledger_entries.hpp"
#include "world/vessels.hpp"

namespace cruor {
namespace {

std::string in_millimetres(Vec3d point) {
  return fmt::format("({:.6g}, {:.6g}, {:.6g})", 1e3 * point.x, 1e3 * point.y, 1e3 * point.z);
}

std::string describe(const Bounds<double>& bounds) {
  return fmt::format("from {} to {} mm", in_millimetres(bounds.low), in_millimetres(bounds.high));
}

struct DescribeShape {
  std::string operator()(const Box& box) const { return "box " + describe(bounds_of(box)); }
  std::string operator()(const Sphere& ball) const { return "sphere " + describe(bounds_of(ball)); }
  std::string operator()(const Cylinder& rod) const {
    return "cylinder " + describe(bounds_of(rod));
  }
  std::string operator()(const Capsule& rod) const { return "capsule " + describe(bounds_of(rod)); }
  std::string operator()(const Plane& plane) const {
    return fmt::format("plane through {} mm", in_millimetres(plane.point));
  }
  std::string operator()(const Mesh& mesh) const {
    return fmt::format("mesh of {} triangles {}", mesh.surface->triangles.size(),
                       describe(bounds_of(mesh)));
  }
};

}  // namespace

Metrics metrics_of(const Scene& scene, const WorldDefinition& world) {
  return locating(scene, [&] { return Metrics(world); });
}

AcceptedScene accept_scene(const Scene& scene, const Execution& execution) {
  metrics_of(scene, scene.world);
  return {scene, locating(scene, [&] { return World(scene.world, execution); })};
}

void check(const SceneOptions& options) {
  const auto [scene, world] = accept_scene(read_scene(options.file, options.edits), {});
  const WorldDefinition& definition = world.definition();
  fmt::print("{} is ready to run for {:g} s\n", options.file, scene.duration);
  fmt::print("  particles  {} at the start, {:g} mm apart\n", world.statistics().particles,
             1e3 * definition.spacing);
  for (std::size_t material = 0; const LedgerRow& row : world.ledger()) {
    fmt::print("  liquid     {}: {:.6g} mL\n", definition.materials[material++].name,
               particle_millilitres(definition) * static_cast<double>(row.initial));
  }
  for (const SourceDefinition& source : definition.sources) {
    if (source.of_tissue && !source.pressure) continue;
    fmt::print("  source     {}: {:.6g} mL/min of {}{}\n", source.name,
               60 * millilitres_per_m3 * free_flow(definition, source), source.material,
               source.of_tissue ? " from each end, if severed" : "");
  }
  for (const SolidDefinition& solid : definition.solids) {
    if (solid.of_tissue) continue;
    fmt::print("  {:11}{}: {}{}{}\n", solid.of_tool ? "tool" : "solid", solid.name,
               solid.deformable       ? "deformable "
               : solid.motion.empty() ? ""
                                      : "moving ",
               solid.hollow ? "hollow " : "", std::visit(DescribeShape{}, solid.shape));
  }
  for (std::size_t k = 0; const TissueReading& reading : world.operation().tissues) {
    const TissueEntry& tissue = definition.tissues[k++];
    fmt::print("  tissue     {}: {} elements of {:.3g} mm in a {}\n", tissue.name, reading.elements,
               1e3 * reading.element_size, std::visit(DescribeShape{}, tissue.shape));
  }
  const DomainDefinition& domain = definition.domain.value();
  std::string periodic;
  for (int axis = 0; axis < 3; ++axis) {
    if (domain.periodic[axis]) periodic += fmt::format(", periodic in {}", "xyz"[axis]);
  }
  fmt::print("  domain     {}{}\n", describe({domain.min, domain.max}), periodic);
}

}  // namespace cruor
