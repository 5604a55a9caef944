#include "surface/mesher.hpp"

#include <bit>
#include <cmath>
#include <stdexcept>

#include "surface/cube_cases.hpp"
#include "surface/subdivision.hpp"

namespace cruor {
namespace {

int bits_for(std::uint64_t values) { return static_cast<int>(std::bit_width(values)); }

/// Three times this still fits an int.
int checked(Offset count) {
  constexpr Offset most = 1 << 29;
  if (count > most) {
    throw std::runtime_error("the surface is too large to build; use larger cubes, or fewer parts");
  }
  return static_cast<int>(count);
}

Lattice lattice_over(const Cloud& cloud, float cube) {
  // Room for reflections, for the kernels around those, and for the tiles beside those.
  constexpr float margin = 16;
  Lattice lattice{.cube = cube};
  lattice.low = lattice.tile_at(cloud.bounds.low / cloud.spacing - splat(margin));
  const Vec3<int> last = lattice.tile_at(cloud.bounds.high / cloud.spacing + splat(margin));
  lattice.x_bits = bits_for(last.x);
  lattice.xy_bits = lattice.x_bits + bits_for(last.y);
  lattice.key_bits = lattice.xy_bits + bits_for(last.z);
  return lattice;
}

}  // namespace

Mesher::Mesher(Backend& backend)
    : backend_(backend),
      table_(backend),
      particles_(backend),
      offsets_(backend),
      sorting_(backend),
      blobs_(backend),
      tiles_(backend),
      vertices_(backend),
      attributes_(backend),
      triangles_(backend),
      finer_(backend) {
  meshing_.cases = table_.copy(make_cube_cases());
}

float Mesher::reach(float spacing, const SurfaceOptions& options) {
  // Keys have room for 20 bits an axis.
  return static_cast<float>(500'000 * Lattice::side * options.cube_size) * spacing;
}

SurfaceMesh Mesher::mesh(const Cloud& cloud, const SurfaceOptions& options) {
  check_options(options);
  meshing_.cloud = cloud;
  meshing_.cloud.bounds =
      cloud.bounds.clipped(Bounds<float>{{}, {}}.grown(reach(cloud.spacing, options)));
  if (cloud.count == 0 || meshing_.cloud.bounds.empty()) return {};
  meshing_.lattice = lattice_over(meshing_.cloud, static_cast<float>(options.cube_size));
  meshing_.anisotropic = options.anisotropic;

  make_blobs();
  if (meshing_.blobs.count == 0) return {};
  make_tiles();
  if (options.anisotropic) run(MeshingPass::shape_blobs, meshing_.tiles.count);
  run(MeshingPass::sample_field, meshing_.tiles.count);
  make_triangles(options);
  if (meshing_.triangles.count == 0) return {};
  if (options.subdivision > 1) subdivide();

  const Vertices& vertices = meshing_.vertices;
  const Triangles& triangles = meshing_.triangles;
  const Offset count = numbering_of(meshing_).within(triangles.count);
  SurfaceMesh mesh;
  mesh.positions = download(backend_, vertices.position, count);
  mesh.normals = download(backend_, vertices.normal, count);
  mesh.triangles = download(backend_,
                            reinterpret_cast<const std::array<std::uint32_t, 3>*>(
                                triangles.parts > 1 ? triangles.finer_corners : triangles.corners),
                            triangles.count * square(triangles.parts));
  if (options.attributes) {
    mesh.velocities = download(backend_, vertices.velocity, count);
    mesh.thickness = download(backend_, vertices.thickness, count);
    mesh.clot = download(backend_, vertices.clot, count);
    mesh.concentration = download(backend_, vertices.concentration, count);
  }
  return mesh;
}

void Mesher::make_blobs() {
  const int particles = meshing_.cloud.count;
  Blobs& blobs = meshing_.blobs;
  particles_.reserve(particles, meshing_.mirrors);
  offsets_.reserve(particles + 1, meshing_.offsets);
  run(MeshingPass::find_mirrors, particles);
  blobs.count = scan(meshing_.offsets, particles);
  if (blobs.count == 0) return;
  blobs_.reserve(blobs.count + Blobs::overhang, meshing_.images, blobs.key, blobs.x, blobs.y,
                 blobs.z, blobs.blob);
  reserve_sort(blobs.count, meshing_.lattice.key_bits);
  run(MeshingPass::place_images, particles);
  backend_.sort(meshing_.sort);
  run(MeshingPass::order_blobs, blobs.count);
}

void Mesher::make_tiles() {
  const int blobs = meshing_.blobs.count;
  offsets_.reserve(blobs + 1, meshing_.offsets);
  run(MeshingPass::count_proposals, blobs);
  const int proposals = scan(meshing_.offsets, blobs);
  reserve_sort(proposals, meshing_.lattice.key_bits);
  run(MeshingPass::propose_tiles, blobs);
  backend_.sort(meshing_.sort);

  offsets_.reserve(proposals + 1, meshing_.offsets);
  run(MeshingPass::mark_tiles, proposals);
  Tiles& tiles = meshing_.tiles;
  tiles.count = scan(meshing_.offsets, proposals);
  tiles_.reserve(tiles.count + 1, tiles.key, tiles.tile, tiles.field, tiles.first_vertex,
                 tiles.first_triangle);
  run(MeshingPass::keep_tiles, proposals);
  run(MeshingPass::link_tiles, tiles.count);
}

void Mesher::make_triangles(const SurfaceOptions& options) {
  const Tiles& tiles = meshing_.tiles;
  Vertices& vertices = meshing_.vertices;
  Triangles& triangles = meshing_.triangles;
  run(MeshingPass::count_cubes, tiles.count);
  vertices.count = scan(tiles.first_vertex, tiles.count);
  triangles.count = scan(tiles.first_triangle, tiles.count);
  triangles.parts = options.subdivision;
  checked(Offset{triangles.count} * square(triangles.parts));

  const Offset room = numbering_of(meshing_).within(triangles.count);
  vertices_.reserve(room, vertices.position, vertices.normal);
  vertices.velocity = nullptr;
  if (options.attributes)
    attributes_.reserve(room, vertices.velocity, vertices.thickness, vertices.concentration,
                        vertices.clot);
  triangles_.reserve(3 * triangles.count, triangles.corners);
  run(MeshingPass::place_vertices, tiles.count);
  if (options.attributes) run(MeshingPass::sound_thickness, tiles.count);
  run(MeshingPass::join_triangles, tiles.count);
}

void Mesher::subdivide() {
  Triangles& triangles = meshing_.triangles;
  const int corners = 3 * triangles.count;
  finer_.reserve(corners * square(triangles.parts), triangles.finer_corners, triangles.edge);
  reserve_sort(corners, bits_for(square<std::uint64_t>(meshing_.vertices.count)));
  run(MeshingPass::name_edges, corners);
  backend_.sort(meshing_.sort);
  run(MeshingPass::split_edges, corners / 2);
  run(MeshingPass::split_triangles, triangles.count);
}

int Mesher::scan(Offset* offsets, int count) {
  backend_.scan(offsets, count + 1);
  Offset total = 0;
  backend_.download(&total, offsets + count, sizeof total);
  return checked(total);
}

void Mesher::reserve_sort(int count, int bits) {
  KeySort& sort = meshing_.sort;
  sorting_.reserve(count, sort.unsorted, sort.sorted, sort.origin);
  sort.count = count;
  sort.bits = bits;
}

}  // namespace cruor
