// What a host draws: particles, surfaces, marks and whole pictures.

#include "capi/embedded_world.hpp"

using namespace cruor;
using namespace cruor::capi;

namespace {

// The host reads the engine's particles in place.
#define CRUOR_SAME_PLACE(field) (offsetof(Particle, field) == offsetof(cruor_particle, field))
static_assert(sizeof(Particle) == sizeof(cruor_particle) && CRUOR_SAME_PLACE(position) &&
              CRUOR_SAME_PLACE(velocity) && CRUOR_SAME_PLACE(pressure) &&
              CRUOR_SAME_PLACE(viscosity) && CRUOR_SAME_PLACE(concentration) &&
              CRUOR_SAME_PLACE(id) && CRUOR_SAME_PLACE(material) && CRUOR_SAME_PLACE(clot) &&
              CRUOR_SAME_PLACE(temperature));

SurfaceOptions options_of(const cruor_surface_options& given) {
  check_reserved("options", given.reserved);
  const SurfaceOptions options{given.cube_size, given.anisotropic, given.subdivision,
                               given.attributes};
  check_options(options);
  return options;
}

cruor_surface view_of(const SurfaceMesh& mesh, const std::vector<cruor_handle>& materials) {
  return {.materials = materials.data(),
          .material_count = materials.size(),
          .origin = to_c(mesh.origin),
          .vertex_count = mesh.positions.size(),
          .positions = view_as<cruor_vec3f>(mesh.positions),
          .normals = view_as<cruor_vec3f>(mesh.normals),
          .velocities = view_as<cruor_vec3f>(mesh.velocities),
          .thickness = view_as<float>(mesh.thickness),
          .concentration = view_as<float>(mesh.concentration),
          .clot = view_as<float>(mesh.clot),
          .triangle_count = mesh.triangles.size(),
          .indices = view_as<std::uint32_t>(mesh.triangles)};
}

void copy_marks(const Entries& entries, const std::vector<StainMark>& marks,
                std::vector<cruor_stain>& copy) {
  copy.clear();
  for (const StainMark& mark : marks) {
    copy.push_back({entries.solids()[mark.solid], to_c(mark.position), to_c(mark.normal),
                    mark.radius, mark.weight, to_c(mark.optical_depth)});
  }
}

}  // namespace

cruor_status cruor_world_read_particles(cruor_world* world, cruor_particles* particles) {
  return between_steps(world, [&] {
    cruor_particles& shown = need(particles, "particles");
    auto& [held, materials] = world->views.particles;
    held = world->engine().particles();
    materials = world->entries.list(CRUOR_KIND_MATERIAL);
    shown = {view_as<cruor_particle>(held), held.size(), materials.data(), materials.size()};
  });
}

cruor_status cruor_world_read_surfaces(cruor_world* world, const cruor_surface_options* options,
                                       const cruor_surface** surfaces, size_t* count) {
  return between_steps(world, [&] {
    auto& [held, materials, shown] = world->views.surfaces;
    held = world->engine().surfaces(options ? options_of(*options) : world->surface);
    materials.assign(held.size(), {});
    shown.clear();
    for (std::size_t k = 0; k < held.size(); ++k) {
      for (const int material : held[k].materials)
        materials[k].push_back(world->entries.list(CRUOR_KIND_MATERIAL)[material]);
      shown.push_back(view_of(held[k], materials[k]));
    }
    show(shown, need(surfaces, "surfaces"), need(count, "count"));
  });
}

cruor_status cruor_world_read_stains(cruor_world* world, cruor_stains* stains) {
  return between_steps(world, [&] {
    cruor_stains& shown = need(stains, "stains");
    auto& [lasting, film] = world->views.stains;
    const StainMarks marks = world->hosted.stains();
    copy_marks(world->entries, marks.lasting, lasting);
    copy_marks(world->entries, marks.film, film);
    shown = {lasting.data(), lasting.size(), film.data(), film.size()};
  });
}

cruor_status cruor_world_read_burns(cruor_world* world, const cruor_burn** burns, size_t* count) {
  return between_steps(world, [&] {
    std::vector<cruor_burn>& shown = world->views.burns;
    shown.clear();
    for (const Burn& burn : world->engine().burns()) {
      shown.push_back({world->entries.solids()[burn.solid], to_c(burn.position),
                       static_cast<float>(burn.radius), burn.degree});
    }
    show(shown, need(burns, "burns"), need(count, "count"));
  });
}

cruor_status cruor_world_render(cruor_world* world, const cruor_picture** pictures, size_t* count) {
  return between_steps(world, [&] {
    const cruor_picture*& items = need(pictures, "pictures");
    std::size_t& item_count = need(count, "count");
    auto& [held, objects, shown] = world->views.pictures;
    held = world->hosted.render();
    const Entries& entries = world->entries;
    objects = {0};
    std::ranges::copy(entries.solids(), std::back_inserter(objects));
    std::ranges::copy(entries.list(CRUOR_KIND_MATERIAL), std::back_inserter(objects));
    const std::vector<cruor_handle>& cameras = entries.list(CRUOR_KIND_CAMERA);
    shown.clear();
    for (const Picture& picture : held) {
      shown.push_back({cameras.empty() ? 0 : cameras[shown.size()], picture.width, picture.height,
                       picture.rgb.data(), view_as<float>(picture.depth),
                       view_as<std::uint16_t>(picture.mask), objects.data(), objects.size()});
    }
    show(shown, items, item_count);
  });
}
