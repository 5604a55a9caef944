#include "render/appearances.hpp"
#include "render/headless_context.hpp"
#include "render/renderer.hpp"
#include "render/tabletop.hpp"

namespace cruor::tabletop {
namespace {

constexpr int samples = 240;

struct Sample {
  Vec3d position, normal;  ///< in the world
};

/// What the nearest liquid leaves in the position and normal buffers of the camera above.
std::vector<Sample> buffers_of(const std::vector<SurfaceMesh>& surfaces, bool filtered) {
  WorldDefinition world = table();
  world.solids.clear();
  complete_appearances(world);
  CameraDefinition camera = camera_above();
  camera.resolution = {samples, samples};
  camera.supersampling = 1;
  camera.normal_filter = filtered;
  const Viewpoint eye{{0, 100 * mm, 0}, {}, {0, 0, -1}, 2 * std::atan(0.2)};

  const HeadlessContext context;
  Stage stage(world, {});
  stage.show({.surfaces = surfaces});
  Renderer renderer(stage, camera, {});
  renderer.draw(eye, {{{eye, 0, splat(1.0), 0.01}}});
  const std::vector places = stage.canvas.read<float>(renderer.liquid_layer().place, GL_RED, 1);
  const std::vector normals = stage.canvas.read<float>(renderer.liquid_layer().normal, GL_RGB, 3);

  std::vector<Sample> found;
  const auto slope = [](int index) { return 0.4 * ((index + 0.5) / samples - 0.5); };
  for (int k = 0; k < samples * samples; ++k) {
    if (places[k] == 0) continue;
    const Vec3d ray{slope(k % samples), -1, slope(k / samples)};
    found.push_back({eye.position + 1.0 * places[k] * ray,
                     unit(Vec3d{normals[3 * k], normals[3 * k + 2], -normals[3 * k + 1]})});
  }
  return found;
}

double degrees_between(Vec3d a, Vec3d b) {
  return std::atan2(length(cross(a, b)), dot(a, b)) * 180 / pi;
}

TEST(NormalFilter, LowersTheErrorOnASampledSphere) {
  WorldDefinition definition{.spacing = 1 * mm, .gravity = {}};
  definition.fluids = {{"blood", Sphere{{}, 12 * mm}}};
  World world(definition);
  for (const bool anisotropic : {false, true}) {
    const std::vector<SurfaceMesh> surfaces = world.surfaces({.anisotropic = anisotropic});
    const auto error = [&](bool filtered) {
      const std::vector<Sample> found = buffers_of(surfaces, filtered);
      EXPECT_GT(found.size(), 15000);
      double sum = 0;
      for (const auto& [position, normal] : found) sum += square(degrees_between(position, normal));
      return std::sqrt(sum / static_cast<double>(found.size()));
    };
    const double raw = error(false), filtered = error(true);
    RecordProperty(anisotropic ? "anisotropic" : "round",
                   testing::PrintToString(std::pair(raw, filtered)));
    EXPECT_LT(filtered, 0.85 * raw);
  }
}

TEST(NormalFilter, DoesNotBlendSheetsAtDifferentDepths) {
  // One mesh has two sheets, whose normals lean 20 degrees apart. The second is `drop` mm lower.
  const Vec3d leaning{std::sin(20 * pi / 180), std::cos(20 * pi / 180), 0};
  const auto worst_change = [&](float drop) {
    SurfaceMesh sheets = block({0}, {-15, -1, -15}, {0, 0, 15});
    const SurfaceMesh second = block({0}, {0, -drop - 1, -15}, {15, -drop, 15});
    const auto offset = static_cast<std::uint32_t>(sheets.positions.size());
    sheets.positions.insert(sheets.positions.end(), second.positions.begin(),
                            second.positions.end());
    sheets.normals.resize(sheets.positions.size(), cast<float>(leaning));
    for (const auto& [a, b, c] : second.triangles) {
      sheets.triangles.push_back({offset + a, offset + b, offset + c});
    }
    double worst = 0;
    for (const auto& [position, normal] : buffers_of({sheets}, true)) {
      worst = max(worst, degrees_between(normal, position.x < 0 ? Vec3d{0, 1, 0} : leaning));
    }
    return worst;
  };
  EXPECT_GT(worst_change(0), 5);
  EXPECT_LT(worst_change(3), 0.1);
}

}  // namespace
}  // namespace cruor::tabletop
