#include "random_scenes.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "io/output/output_folder.hpp"
#include "io/scene/origin.hpp"
#include "platform.hpp"
#include "validate/random/invariants.hpp"

namespace cruor {
namespace {

using namespace validate;

/// With every bit of its vertices.
std::string exact_ply(const TriangleMesh& mesh) {
  std::string text = fmt::format(
      "ply\nformat ascii 1.0\nelement vertex {}\nproperty double x\nproperty double y\n"
      "property double z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n",
      mesh.vertices.size(), mesh.triangles.size());
  for (const auto& [x, y, z] : mesh.vertices) text += fmt::format("{} {} {}\n", x, y, z);
  for (const auto& [a, b, c] : mesh.triangles) text += fmt::format("3 {} {} {}\n", a, b, c);
  return text;
}

void write_out(const RandomScene& random, std::uint64_t seed, const OutputFolder& folder) {
  const std::filesystem::path directory = folder.directory() / "scenes";
  Scene scene{random.world, random.duration, audits / random.duration};
  MeshLibrary meshes(directory);
  const auto put_in_file = [&](auto& entries) {
    for (auto& entry : entries) {
      Mesh* const mesh = std::get_if<Mesh>(&entry.shape);
      if (mesh == nullptr) continue;
      const std::string file = fmt::format("{}_{}.ply", seed, entry.name);
      folder.write("scenes/" + file, exact_ply(*mesh->surface));
      *mesh = meshes.load({file}, entry.name);
    }
  };
  put_in_file(scene.world.solids);
  put_in_file(scene.world.drains);
  scene.origin = std::make_shared<Scene::Origin>(Scene::Origin{.meshes = std::move(meshes)});
  folder.write(fmt::format("scenes/{}.json", seed), write_scene(scene, directory));
}

}  // namespace

void run_random_scenes(const ValidateOptions& options) {
  const FolderLock lock(options.out);
  const OutputFolder folder(options.out, {}, {".cruor-scenes", {}, {"scenes"}});
  constexpr const char* row = "{:>8}{:>8}{:>13.3}{:>11}{:>7}{:>9}{:>8.4}{:>7.4}  {}\n";
  fmt::print("{:>8}{:>8}{:>13}{:>11}{:>7}{:>9}{:>8}{:>7}  {}\n", "seed", "solver", "spacing, mm",
             "particles", "steps", "pinches", "energy", "speed", "result");
  int failed = 0;
  for (std::uint64_t seed = options.seed; seed != options.seed + options.random; ++seed) {
    const Verdict verdict = judge_seed(seed, options.execution);
    const WorldDefinition& world = verdict.scene.world;
    const bool passed = verdict.violation.empty();
    fmt::print(row, seed, world.solver.pressure == PressureMethod::dfsph ? "dfsph" : "pcisph",
               1e3 * world.spacing, verdict.particles, verdict.steps, verdict.pinches,
               fmt::format("{:.2f}", verdict.energy), fmt::format("{:.2f}", verdict.speed),
               !passed                ? "FAIL: " + verdict.violation
               : verdict.is_cut_short ? "pass, cut short"
                                      : "pass");
    std::fflush(stdout);
    if (!passed || options.write_scenes) write_out(verdict.scene, seed, folder);
    failed += passed ? 0 : 1;
  }
  if (failed > 0) {
    throw std::runtime_error(fmt::format("{} of {} scenes failed; they are in {}", failed,
                                         options.random, (folder.directory() / "scenes").string()));
  }
  fmt::print("All passed.\n");
}

}  // namespace cruor
