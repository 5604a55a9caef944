// Moving, deforming, reading and feeling one solid.

#include "capi/embedded_world.hpp"
#include "geometry/tessellate.hpp"
#include "world/check.hpp"

using namespace cruor;
using namespace cruor::capi;

struct cruor_haptics {
  std::shared_ptr<Haptics> channel;
  Vec3d pivot;
};

namespace {

static_assert(sizeof(SurfaceTag) == sizeof(cruor_vertex_tag) &&
              offsetof(SurfaceTag, cut) == offsetof(cruor_vertex_tag, cut));

struct Body {
  std::size_t index;
  const SolidDefinition& definition;

  Vec3d pivot() const { return definition.pivot.value_or(Vec3d{}); }
};

/// Calls `use` with the solid, tool or tissue of a handle.
template <class Use>
cruor_status with_body(cruor_world* world, cruor_handle solid, Use use) {
  return between_steps(world, [&] {
    const std::size_t index = world->entries.solid_at(solid).index;
    use(Body{index, world->engine().definition().solids[index]});
  });
}

double norm_of(const cruor_quaternion& q) {
  return std::sqrt(square(q.x) + square(q.y) + square(q.z) + square(q.w));
}

/// A host's quaternion may have come through floats, or through much arithmetic.
bool is_unit(const cruor_quaternion& rotation) { return std::abs(norm_of(rotation) - 1) <= 1e-3; }

/// The engine's poses turn about the origin, and a host's about the pivot.
Pose<double> about_origin(const cruor_pose& pose, Vec3d pivot) {
  const cruor_quaternion& q = pose.rotation;
  const double norm = norm_of(q);
  const Rotation<double> rotation{Vec3d{q.x, q.y, q.z} / norm, q.w / norm};
  return {rotation, vector_of(pose.position) - rotation(pivot)};
}

Pose<double> checked(const cruor_pose* pose, const Body& body) {
  check_point("pose.position", vector_of(need(pose, "pose").position));
  if (!is_unit(pose->rotation))
    throw InputError("pose.rotation", "must be a unit quaternion; {0, 0, 0, 1} is no rotation");
  return about_origin(*pose, body.pivot());
}

DeformedSolid rigid_mesh(const World& world, const Body& body) {
  const DomainDefinition domain = world.definition().domain.value_or(DomainDefinition{});
  const Pose<double> pose = world.solid_pose(body.index);
  DeformedSolid rigid{.mesh = tessellate(body.definition.shape, pose, {domain.min, domain.max})};
  for (const Vec3d& vertex : rigid.mesh.vertices) rigid.rest.push_back(pose.to_local(vertex));
  return rigid;
}

}  // namespace

cruor_status cruor_solid_get_pose(cruor_world* world, cruor_handle solid, cruor_pose* pose) {
  return with_body(world, solid, [&](const Body& body) {
    const Pose<double> now = world->engine().solid_pose(body.index);
    const auto [x, y, z] = now.rotation.vector;
    need(pose, "pose") = {to_c(now.to_world(body.pivot())), {x, y, z, now.rotation.scalar}};
  });
}

cruor_status cruor_solid_get_pivot(cruor_world* world, cruor_handle solid, cruor_vec3* pivot) {
  return with_body(world, solid,
                   [&](const Body& body) { need(pivot, "pivot") = to_c(body.pivot()); });
}

cruor_status cruor_solid_move(cruor_world* world, cruor_handle solid, const cruor_pose* pose,
                              double seconds) {
  return with_body(world, solid, [&](const Body& body) {
    world->engine().move_solid(body.index, checked(pose, body), seconds);
  });
}

cruor_status cruor_solid_teleport(cruor_world* world, cruor_handle solid, const cruor_pose* pose) {
  return with_body(world, solid, [&](const Body& body) {
    world->engine().teleport_solid(body.index, checked(pose, body));
  });
}

cruor_status cruor_solid_deform(cruor_world* world, cruor_handle solid, const cruor_vec3* vertices,
                                size_t count, double seconds) {
  return with_body(world, solid, [&](const Body& body) {
    world->engine().deform_solid(body.index, points_of("vertices", vertices, count), seconds);
  });
}

cruor_status cruor_solid_remesh(cruor_world* world, cruor_handle solid, const cruor_mesh* mesh,
                                const cruor_vec3* rest) {
  return with_body(world, solid, [&](const Body& body) {
    const TriangleMesh given = mesh_of("mesh", need(mesh, "mesh"));
    const std::size_t count = rest != nullptr ? given.vertices.size() : 0;
    world->engine().remesh_solid(body.index, given, points_of("rest", rest, count));
  });
}

cruor_status cruor_solid_read_mesh(cruor_world* world, cruor_handle solid, cruor_solid_mesh* mesh) {
  return with_body(world, solid, [&](const Body& body) {
    cruor_solid_mesh& shown = need(mesh, "mesh");
    auto& [held, vessels] = world->views.mesh;
    held = body.definition.deformable ? world->engine().deformed_solid(body.index)
                                      : rigid_mesh(world->engine(), body);
    vessels.clear();
    for (const VesselRun& run : held.vessels)
      vessels.push_back({run.vessel, view_as<cruor_vec3>(run.path), run.path.size()});
    shown = {.mesh = {view_as<cruor_vec3>(held.mesh.vertices), held.mesh.vertices.size(),
                      view_as<std::uint32_t>(held.mesh.triangles), held.mesh.triangles.size()},
             .rest = view_as<cruor_vec3>(held.rest),
             .version = held.version,
             .tags = view_as<cruor_vertex_tag>(held.tags)};
    show(vessels, shown.vessels, shown.vessel_count);
  });
}

cruor_status cruor_solid_read_vertex_forces(cruor_world* world, cruor_handle solid,
                                            const cruor_vec3** forces, size_t* count) {
  return with_body(world, solid, [&](const Body& body) {
    const auto& held = world->views.vertex_forces = world->engine().vertex_forces(body.index);
    need(count, "count") = held.size();
    need(forces, "forces") = view_as<cruor_vec3>(held);
  });
}

cruor_status cruor_solid_nearest(cruor_world* world, cruor_handle solid, cruor_vec3 point,
                                 cruor_vec3* normal, double* distance) {
  return with_body(world, solid, [&](const Body& body) {
    check_point("point", vector_of(point));
    const NearestPoint nearest = world->engine().nearest_point(body.index, vector_of(point));
    give(normal, to_c(nearest.normal));
    need(distance, "distance") = nearest.distance;
  });
}

cruor_status cruor_haptics_open(cruor_world* world, cruor_handle solid,
                                const cruor_haptic_options* options, cruor_haptics** haptics) {
  give<cruor_haptics*>(haptics, nullptr);
  return with_body(world, solid, [&](const Body& body) {
    cruor_haptics*& made = need(haptics, "haptics");
    const cruor_haptic_options given = options ? *options : cruor_haptic_options_default();
    check_reserved("options", given.reserved);
    made = new cruor_haptics{world->engine().haptics(body.index, {given.gain, given.force_limit}),
                             body.pivot()};
  });
}

// It does without exceptions, as they allocate.
cruor_status cruor_haptics_query(cruor_haptics* haptics, const cruor_pose* pose,
                                 cruor_vec3 velocity, cruor_vec3 spin, cruor_wrench* wrench) {
  give(wrench, {});
  if (haptics == nullptr || pose == nullptr || wrench == nullptr)
    return fail(CRUOR_BAD_INPUT, "one of haptics, pose and wrench is a null pointer");
  for (const cruor_vec3& vector : {pose->position, velocity, spin}) {
    if (!std::isfinite(length(vector_of(vector))))
      return fail(CRUOR_BAD_INPUT, "the position, velocity and spin must be finite");
  }
  if (!is_unit(pose->rotation))
    return fail(CRUOR_BAD_INPUT, "pose.rotation: must be a unit quaternion");
  const Wrench felt = haptics->channel->query(about_origin(*pose, haptics->pivot),
                                              vector_of(velocity), vector_of(spin));
  *wrench = {to_c(felt.force), to_c(felt.torque)};
  return CRUOR_OK;
}

void cruor_haptics_close(cruor_haptics* haptics) { delete haptics; }
