// What is read from a world, as dictionaries with the fields of the records in records.py.

#include <fmt/core.h>

#include "bindings.hpp"
#include "io/output/ledger_entries.hpp"
#include "io/output/metrics.hpp"
#include "world/device_particles.hpp"
#include "world/tissues.hpp"

namespace cruor::python {
namespace {

using Name = const std::string&;

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& entries) {
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), &Named::name);
  return names;
}

template <class Named, class Value, class Convert = std::identity>
nb::dict by_name(const std::vector<Named>& entries, const std::vector<Value>& values,
                 Convert convert = {}) {
  nb::dict named;
  for (std::size_t k = 0; k < values.size(); ++k)
    named[entries[k].name.c_str()] = convert(values[k]);
  return named;
}

struct Field {
  template <class Value>
  Field(const char* key, Value&& given) : name(key), value(nb::cast(std::forward<Value>(given))) {}

  const char* name;
  nb::object value;
};

nb::dict record(std::initializer_list<Field> fields) {
  nb::dict named;
  for (const Field& field : fields) named[field.name] = field.value;
  return named;
}

/// What `read(turn)` returns, and the definition that names its entries.
template <class Read>
auto with_definition(SharedWorld& shared, const Read& read) {
  return shared.use([&](Turn& turn) { return std::pair(read(turn), turn.world().definition()); });
}

nb::dict particles(SharedWorld& shared) {
  const std::vector all = shared.use([](Turn& turn) { return turn.world().particles(); });
  return record({{"position", column_of(all, &Particle::position)},
                 {"velocity", column_of(all, &Particle::velocity)},
                 {"pressure", column_of(all, &Particle::pressure)},
                 {"viscosity", column_of(all, &Particle::viscosity)},
                 {"concentration", column_of(all, &Particle::concentration)},
                 {"clot", column_of(all, &Particle::clot)},
                 {"temperature", column_of(all, &Particle::temperature)},
                 {"id", column_of(all, &Particle::id)},
                 {"material", column_of(all, &Particle::material)}});
}

/// Nothing can read the plain back end's memory in place, so its copy moves to the CPU's.
DeviceParticles readable(DeviceParticles held) {
  if (held.backend->traits().name != "plain") return held;
  DeviceParticles moved(make_backend({.threads = 1}));
  moved.count = held.count;
  moved.origin = held.origin;
  const auto move = [&](const auto* array) {
    return moved.memory.copy(download(*held.backend, array, std::max<std::size_t>(held.count, 1)));
  };
  moved.position = move(held.position);
  moved.velocity = move(held.velocity);
  moved.id = move(held.id);
  moved.material = move(held.material);
  return moved;
}

nb::dict device_particles(SharedWorld& shared) {
  auto copy = shared.use([](Turn& turn) {
    return std::make_unique<DeviceParticles>(readable(turn.world().device_particles()));
  });
  const DeviceParticles& held = *copy;
  const nb::capsule owner = owner_of(std::move(copy));
  const Backend::Traits& traits = held.backend->traits();
  const int device = traits.name == "cuda" ? nb::device::cuda::value : nb::device::cpu::value;
  const auto view = [&]<class Number>(Number* first, std::int64_t stride, std::size_t axes) {
    const std::size_t shape[] = {held.count, 3};
    const std::int64_t strides[] = {stride, 1};
    return nb::ndarray<nb::array_api, Number>(first, axes, shape, owner, strides,
                                              nb::dtype<Number>(), device, traits.device);
  };
  return record({{"origin", array_of(held.origin)},
                 {"position", view(&held.position->vector.x, 4, 2)},
                 {"velocity", view(&held.velocity->vector.x, 4, 2)},
                 {"pressure", view(&held.position->scalar, 4, 1)},
                 {"id", view(held.id, 1, 1)},
                 {"material", view(held.material, 1, 1)}});
}

nb::dict surfaces(SharedWorld& shared) {
  auto [meshes, world] = with_definition(
      shared, [](Turn& turn) { return turn.world().surfaces(turn.hosted().scene().surface); });
  nb::dict named;
  for (SurfaceMesh& mesh : meshes) {
    std::vector<std::string> materials;
    materials.reserve(mesh.materials.size());
    for (const int material : mesh.materials) materials.push_back(world.materials[material].name);
    const auto placed = [&](Vec3f offset) { return mesh.origin + cast<double>(offset); };
    named[materials.front().c_str()] =
        record({{"materials", materials},
                {"area", mesh.area()},
                {"volume", mesh.volume()},
                {"vertices", column_of(mesh.positions, placed)},
                {"triangles", array_of(std::move(mesh.triangles))},
                {"normals", array_of(std::move(mesh.normals))},
                {"velocity", array_of(std::move(mesh.velocities))},
                {"thickness", array_of(std::move(mesh.thickness))},
                {"concentration", array_of(std::move(mesh.concentration))},
                {"clot", array_of(std::move(mesh.clot))}});
  }
  return named;
}

template <class Mark>
std::vector<Mark> marks_on(std::size_t solid, std::vector<Mark> marks) {
  std::erase_if(marks, [&](const Mark& mark) { return std::cmp_not_equal(mark.solid, solid); });
  return marks;
}

nb::dict stains(SharedWorld& shared, Name name, bool film) {
  const std::vector marks = shared.use([&](Turn& turn) {
    const std::size_t solid = solid_named(turn.world(), name);
    StainMarks all = turn.hosted().stains();
    return marks_on(solid, std::move(film ? all.film : all.lasting));
  });
  return record({{"position", column_of(marks, &StainMark::position)},
                 {"normal", column_of(marks, &StainMark::normal)},
                 {"radius", column_of(marks, &StainMark::radius)},
                 {"weight", column_of(marks, &StainMark::weight)},
                 {"optical_depth", column_of(marks, &StainMark::optical_depth)}});
}

nb::dict burns(SharedWorld& shared, Name name) {
  const std::vector marks = shared.use(
      [&](Turn& turn) { return marks_on(solid_named(turn.world(), name), turn.world().burns()); });
  return record({{"position", column_of(marks, &Burn::position)},
                 {"radius", column_of(marks, &Burn::radius)},
                 {"degree", column_of(marks, &Burn::degree)}});
}

nb::dict mesh(SharedWorld& shared, Name name) {
  auto [now, forces] = shared.use([&](Turn& turn) {
    const std::size_t solid = solid_named(turn.world(), name);
    return std::pair(turn.world().deformed_solid(solid), turn.world().vertex_forces(solid));
  });
  return record({{"version", now.version},
                 {"vertices", array_of(std::move(now.mesh.vertices))},
                 {"triangles", array_of(std::move(now.mesh.triangles))},
                 {"rest", array_of(std::move(now.rest))},
                 {"forces", array_of(std::move(forces))},
                 {"region", column_of(now.tags, &SurfaceTag::region)},
                 {"cut", column_of(now.tags, [](SurfaceTag tag) -> std::uint8_t {
                           return tag.cut;
                         }).attr("view")("bool")}});
}

nb::dict operation_of(const Operation& operation, const WorldDefinition& world) {
  nb::dict regions;
  for (std::size_t k = 0; const TissueReading& reading : operation.tissues) {
    const TissueEntry& tissue = world.tissues[k++];
    nb::dict own;
    for (std::size_t region = 0; const RegionVolumes& volumes : reading.regions)
      own[nb::cast(region_name(tissue, region++))] = volumes.left;
    regions[tissue.name.c_str()] = own;
  }
  return record({{"blood_lost", operation.blood_lost},
                 {"bleeding", operation.bleeding},
                 {"time_to_haemostasis", operation.time_to_haemostasis},
                 {"tumour_initial", operation.tumour_initial},
                 {"tumour_left", operation.tumour_left},
                 {"healthy_removed", operation.healthy_removed},
                 {"tissue_left", regions}});
}

nb::dict eye_of(const EyeReadings& readings, const EyeDefinition& eye) {
  const Coverage& coverage = readings.coverage;
  const auto margin_of = [](const BreakMargin& tear) {
    return nb::make_tuple(tear.margin, tear.uncertainty, name_of(tear.verdict()));
  };
  return record({{"pressure", readings.pressure},
                 {"fill", coverage.fill},
                 {"retina_share", coverage.retina_share},
                 {"wall_share", coverage.wall_share},
                 {"arc", coverage.arc},
                 {"pocket_volume", coverage.pocket_volume},
                 {"pocket_depth", coverage.pocket_depth},
                 {"mean_shear", coverage.mean_shear},
                 {"peak_shear", coverage.peak_shear},
                 {"bubbles", coverage.bubbles},
                 {"is_resolved", coverage.is_resolved},
                 {"vents", by_name(eye.vents, readings.vent_volumes)},
                 {"breaks", by_name(eye.breaks, coverage.breaks, margin_of)}});
}

nb::dict readings(SharedWorld& shared) {
  const auto [taken, world] = with_definition(shared, [](Turn& turn) { return turn.readings(); });
  const auto arrays_of = [](const Wrench& wrench) {
    return std::pair(array_of(wrench.force), array_of(wrench.torque));
  };
  return record(
      {{"sources", by_name(world.sources, taken.source_volumes)},
       {"drains", by_name(world.drains, taken.drain_volumes)},
       {"tools", by_name(world.tools, taken.tool_volumes)},
       {"probes", by_name(world.probes, taken.probes)},
       {"from_liquid", by_name(world.solids, taken.solids, arrays_of)},
       {"from_tissue", by_name(world.solids, taken.from_tissue, arrays_of)},
       {"operation",
        world.tissues.empty() ? nb::object(nb::none()) : operation_of(taken.operation, world)},
       {"eye", taken.eye && world.eye ? eye_of(*taken.eye, *world.eye) : nb::object(nb::none())}});
}

std::string metrics(SharedWorld& shared) {
  return shared.use([](Turn& turn) {
    Metrics table(turn.world().definition());
    table.add_row(turn.world().time(), turn.world().ledger(), turn.readings());
    return table.csv();
  });
}

nb::dict ledger(SharedWorld& shared) {
  const auto [rows, world] =
      with_definition(shared, [](Turn& turn) { return turn.world().ledger(); });
  return by_name(world.materials, rows, [](const LedgerRow& row) {
    nb::dict counts;
    for (const LedgerEntry& entry : ledger_entries) counts[entry.name] = row.*entry.count;
    return counts;
  });
}

nb::dict statistics(SharedWorld& shared) {
  const Statistics all = shared.use([](Turn& turn) { return turn.world().statistics(); });
  return record({{"steps", all.steps},
                 {"particle_steps", all.particle_steps},
                 {"particles", all.particles},
                 {"memory", all.memory},
                 {"mean_pressure_iterations", all.mean_pressure_iterations},
                 {"mean_compression", all.mean_compression}});
}

nb::dict render(SharedWorld& shared) {
  auto [pictures, names] = shared.use([](Turn& turn) {
    std::vector<Picture> shot = turn.hosted().render();
    return std::pair(std::move(shot), turn.hosted().camera_names());
  });
  nb::dict named;
  for (std::size_t k = 0; k < pictures.size(); ++k)
    named[names[k].c_str()] = arrays_of(std::move(pictures[k]));
  return named;
}

/// A method that returns `read(world)` as it is.
template <class Read>
auto plainly(Read read) {
  return [read](SharedWorld& shared) {
    return shared.use([&](Turn& turn) { return std::invoke(read, turn.world()); });
  };
}

}  // namespace

nb::tuple arrays_of(Picture picture) {
  const std::size_t height = picture.height, width = picture.width;
  const auto layer = [&](auto& pixels) {
    return pixels.empty() ? nb::none() : array_of(std::move(pixels), {height, width});
  };
  return nb::make_tuple(array_of(std::move(picture.rgb), {height, width, 3}), layer(picture.depth),
                        layer(picture.mask));
}

void bind_reads(nb::class_<SharedWorld>& world) {
  world.def("particles", particles)
      .def("device_particles", device_particles)
      .def("surfaces", surfaces)
      .def("stains", stains)
      .def("burns", burns)
      .def("mesh", mesh)
      .def("readings", readings)
      .def("metrics", metrics)
      .def("ledger", ledger)
      .def("statistics", statistics)
      .def("render", render)
      .def("time", plainly(&World::time))
      .def("backend", plainly(&World::backend_name))
      .def("state_hash",
           plainly([](const World& own) { return fmt::format("{:016x}", own.state_hash()); }))
      .def("spacing", plainly([](const World& own) { return own.definition().spacing; }))
      .def("materials",
           plainly([](const World& own) { return names_of(own.definition().materials); }))
      .def("solids", plainly([](const World& own) { return names_of(own.definition().solids); }))
      .def("scene",
           [](SharedWorld& self) {
             return self.use([](Turn& turn) { return turn.hosted().scene(); });
           })
      .def("snapshot",
           [](SharedWorld& self) {
             return self.use([](Turn& turn) { return turn.hosted().snapshot(); });
           })
      .def("nearest", [](SharedWorld& self, Name name, const Triple& given) {
        check_point("point", vector_of(given));
        const NearestPoint found = self.use([&](Turn& turn) {
          return turn.world().nearest_point(solid_named(turn.world(), name), vector_of(given));
        });
        return std::pair(found.distance, array_of(found.normal));
      });
}

}  // namespace cruor::python
