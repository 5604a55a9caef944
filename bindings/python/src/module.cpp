// The module, with scenes, snapshots, and all that makes or changes a world.

#include "bindings.hpp"
#include "io/output/csv.hpp"
#include "world/unstable.hpp"

namespace cruor::python {
namespace {

namespace fs = std::filesystem;
using Name = const std::string&;
using Quaternion = std::array<double, 4>;
using Arrays = std::pair<Rows<double>, Rows<std::uint32_t>>;

TriangleMesh mesh_of(const Arrays& arrays) {
  return {items_of<Vec3d>(arrays.first), items_of<std::array<std::uint32_t, 3>>(arrays.second)};
}

/// The pose that turns a solid about its pivot, and takes that to `position`.
Pose<double> pose_of(Vec3d pivot, const Triple& position, const Quaternion& turn) {
  const Rotation<double> rotation{{turn[0], turn[1], turn[2]}, turn[3]};
  return {rotation, vector_of(position) - rotation(pivot)};
}

Vec3d pivot_of(const World& world, std::size_t solid) {
  return world.definition().solids[solid].pivot.value_or(Vec3d{});
}

/// Returns whether `steps(hosted, keep_going)` got to its end. The first step is always taken.
template <class Steps>
bool step_within(SharedWorld& shared, std::optional<double> budget, const Steps& steps) {
  if (budget) check_range("budget", *budget, {0, max_time, "s"});
  const Call::Clock::time_point start = Call::Clock::now();
  return shared.use([&](Turn& turn) {
    const double from = turn.world().time();
    return steps(turn.changing(), [&] {
      const std::chrono::duration<double> spent = Call::Clock::now() - start;
      return turn.keep_going() &&
             (!budget || spent.count() < *budget || turn.world().time() == from);
    });
  });
}

struct Channel {
  std::shared_ptr<Haptics> haptics;
  Vec3d pivot{};
};

void bind_errors(nb::module_& module) {
  const nb::exception<Unstable> unstable(module, "UnstableError", PyExc_RuntimeError);
  const nb::exception<InputError> type(module, "InputError", PyExc_ValueError);
  // A message may quote a file that is not UTF-8.
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* raised) {
        try {
          std::rethrow_exception(thrown);
        } catch (const InputError& error) {
          PyErr_Format(static_cast<PyObject*>(raised), "%s", error.what());
        }
      },
      type.ptr());
}

std::map<std::string, Mesh> meshes_of(const std::map<std::string, Arrays>& arrays) {
  std::map<std::string, Mesh> meshes;
  for (const auto& [name, mesh] : arrays)
    meshes[name] = {std::make_shared<const TriangleMesh>(mesh_of(mesh))};
  return meshes;
}

nb::tuple pack(const Scene& scene) {
  const PackedScene packed = pack_scene(scene);
  nb::dict meshes;
  for (const auto& [name, mesh] : packed.meshes) {
    meshes[nb::cast(name)] =
        std::pair(array_of(mesh.surface->vertices), array_of(mesh.surface->triangles));
  }
  return nb::make_tuple(packed.given, packed.completed, meshes);
}

void bind_scenes(nb::module_& module) {
  nb::class_<SceneText>(module, "SceneText")
      .def("__init__", [](SceneText* self, Name json, const std::map<std::string, Arrays>& arrays) {
        new (self) SceneText{.json = json, .meshes = meshes_of(arrays)};
      });

  nb::class_<Scene>(module, "Scene")
      .def_static("read",
                  [](const fs::path& file, const Edits& edits) {
                    return without_gil([&](Call&) { return read_scene(file, edits); });
                  })
      .def_static("parse",
                  [](const SceneText& text, const Edits& edits) {
                    return without_gil([&](Call&) { return parse_scene(text, edits); });
                  })
      .def_static("unpack",
                  [](Name given, Name completed, const std::map<std::string, Arrays>& arrays) {
                    return unpack_scene({"scene", "", given, completed, meshes_of(arrays)});
                  })
      .def("pack", pack)
      .def("json", [](const Scene& scene) { return write_scene(scene, fs::current_path()); })
      .def_ro("duration", &Scene::duration)
      .def_ro("frame_rate", &Scene::frame_rate);

  nb::class_<Snapshot>(module, "Snapshot")
      .def_static("read",
                  [](const fs::path& file) {
                    return without_gil([&](Call&) { return read_snapshot(file); });
                  })
      .def_static("decode",
                  [](const nb::bytes& bytes) {
                    const std::string_view view(bytes.c_str(), bytes.size());
                    return without_gil([&](Call&) { return decode_snapshot(view, "snapshot"); });
                  })
      .def("write",
           [](const Snapshot& snapshot, const fs::path& file) {
             without_gil([&](Call&) { write_snapshot(file, snapshot); });
           })
      .def("encode", [](const Snapshot& snapshot) {
        const std::string bytes = without_gil([&](Call&) { return encode_snapshot(snapshot); });
        return nb::bytes(bytes.data(), bytes.size());
      });
}

Execution execution_of(Name backend, int threads) {
  struct Choice {
    std::string name;
    BackendKind kind;
  };
  const std::vector<Choice> choices{
      {"cpu", BackendKind::cpu}, {"plain", BackendKind::plain}, {"cuda", BackendKind::cuda}};
  check_range("threads", threads, {0, max_threads});
  return {.backend = choices[index_of(choices, "back end", backend)].kind, .threads = threads};
}

void bind_steps(nb::class_<SharedWorld>& world) {
  using Budget = std::optional<double>;
  world
      .def("__init__",
           [](SharedWorld* self, const Scene& scene, Name backend, int threads) {
             new (self) SharedWorld(execution_of(backend, threads), scene);
           })
      .def("__init__",
           [](SharedWorld* self, const Snapshot& snapshot, const Edits& edits, Name backend,
              int threads) {
             new (self) SharedWorld(execution_of(backend, threads), snapshot, edits);
           })
      .def("advance",
           [](SharedWorld& self, double seconds, Budget budget) {
             return step_within(self, budget, [&](HostedWorld& hosted, const auto& keep_going) {
               return hosted.advance(seconds, keep_going);
             });
           })
      .def("advance_frame",
           [](SharedWorld& self) {
             step_within(self, {}, [](HostedWorld& hosted, const auto& keep_going) {
               return hosted.advance_frame(keep_going);
             });
           })
      .def("run_to",
           [](SharedWorld& self, double time, Budget budget) {
             return step_within(self, budget, [&](HostedWorld& hosted, const auto& keep_going) {
               return hosted.run_to(time, keep_going);
             });
           })
      .def("restore", [](SharedWorld& self, const Snapshot& snapshot, const Edits& edits) {
        self.use([&](Turn& turn) { turn.changing().restore(snapshot, edits); });
      });
}

void bind_edits(nb::class_<SharedWorld>& world) {
  nb::enum_<Rate>(world, "Rate")
      .value("flow_rate", Rate::flow_rate)
      .value("pressure", Rate::pressure)
      .value("power", Rate::power);
  world
      .def("add",
           [](SharedWorld& self, const SceneText& part) {
             self.use([&](Turn& turn) { turn.changing().add(part); });
           })
      .def("set",
           [](SharedWorld& self, const Edits& edits) {
             self.use([&](Turn& turn) { turn.changing().set(edits); });
           })
      .def("remove", [](SharedWorld& self,
                        Name name) { self.use([&](Turn& turn) { turn.changing().remove(name); }); })
      .def(
          "add_particles",
          [](SharedWorld& self, Name material, const Rows<double>& at, const Rows<double>& moving) {
            const std::vector positions = items_of<Vec3d>(at);
            const std::vector velocities = items_of<Vec3d>(moving);
            return self.use([&](Turn& turn) {
              return turn.changing().world().add_particles(material, positions, velocities);
            });
          })
      .def("remove_liquid",
           [](SharedWorld& self, const std::optional<Scene>& with_drain, Name material) {
             std::optional<Shape> shape;
             if (with_drain) shape = with_drain->world.drains.at(0).shape;
             return self.use([&](Turn& turn) {
               return turn.changing().world().remove_liquid(shape, material);
             });
           })
      .def("set_activation",
           [](SharedWorld& self, Name name, double value) {
             self.use([&](Turn& turn) { turn.world().set_activation(name, value); });
           })
      .def("set_rate",
           [](SharedWorld& self, Name name, Rate rate, double value) {
             self.use([&](Turn& turn) { turn.world().set_rate(name, rate, value); });
           })
      .def("set_gravity", [](SharedWorld& self, const Triple& gravity) {
        self.use([&](Turn& turn) { turn.world().set_gravity(vector_of(gravity)); });
      });
}

void bind_solids(nb::module_& module, nb::class_<SharedWorld>& world) {
  // The GIL stays held, which keeps the channel to one reader at a time.
  nb::class_<Channel>(module, "Channel")
      .def("query", [](const Channel& channel, const Triple& position, const Quaternion& rotation,
                       const Triple& velocity, const Triple& spin) {
        const Wrench wrench = channel.haptics->query(pose_of(channel.pivot, position, rotation),
                                                     vector_of(velocity), vector_of(spin));
        return std::pair(array_of(wrench.force), array_of(wrench.torque));
      });
  world
      .def("place",
           [](SharedWorld& self, Name name, const Triple& position,
              const std::optional<Quaternion>& rotation, std::optional<double> seconds) {
             self.use([&](Turn& turn) {
               World& own = turn.world();
               const std::size_t solid = solid_named(own, name);
               const auto [vector, scalar] = own.solid_pose(solid).rotation;
               const Pose<double> pose =
                   pose_of(pivot_of(own, solid), position,
                           rotation.value_or(Quaternion{vector.x, vector.y, vector.z, scalar}));
               seconds ? own.move_solid(solid, pose, *seconds) : own.teleport_solid(solid, pose);
             });
           })
      .def("pose",
           [](SharedWorld& self, Name name) {
             const auto [position, rotation] = self.use([&](Turn& turn) {
               const std::size_t solid = solid_named(turn.world(), name);
               const Pose<double> pose = turn.world().solid_pose(solid);
               return std::pair(pose.to_world(pivot_of(turn.world(), solid)), pose.rotation);
             });
             const auto [x, y, z] = rotation.vector;
             return std::pair(array_of(position), array_of(std::vector{x, y, z, rotation.scalar}));
           })
      .def("deform",
           [](SharedWorld& self, Name name, const Rows<double>& rows, double seconds) {
             const std::vector vertices = items_of<Vec3d>(rows);
             self.use([&](Turn& turn) {
               turn.world().deform_solid(solid_named(turn.world(), name), vertices, seconds);
             });
           })
      .def("remesh",
           [](SharedWorld& self, Name name, const Arrays& arrays, const Rows<double>& rows) {
             const TriangleMesh mesh = mesh_of(arrays);
             const std::vector rest = items_of<Vec3d>(rows);
             self.use([&](Turn& turn) {
               turn.world().remesh_solid(solid_named(turn.world(), name), mesh, rest);
             });
           })
      .def("haptics", [](SharedWorld& self, Name name, double gain, double force_limit) {
        return self.use([&](Turn& turn) {
          const std::size_t solid = solid_named(turn.world(), name);
          return Channel{turn.world().haptics(solid, {gain, force_limit}),
                         pivot_of(turn.world(), solid)};
        });
      });
}

}  // namespace
}  // namespace cruor::python

NB_MODULE(_core, module) {
  using namespace cruor::python;
  // Worlds that daemon threads hold at exit are no leak of ours.
  nb::set_leak_warnings(false);
  module.attr("version") = CRUOR_VERSION;
  module.def("text_field", &cruor::text_field);
  bind_errors(module);
  bind_scenes(module);
  nb::class_<SharedWorld> world(module, "World");
  bind_steps(world);
  bind_edits(world);
  bind_solids(module, world);
  bind_reads(world);
  bind_batch(module);
}
