#include <algorithm>
#include <cstdlib>
#include <thread>

#include "render/tabletop.hpp"
#include "world/input_error.hpp"

namespace cruor::tabletop {
namespace {

TEST(Camera, GivesDepthsAndObjects) {
  WorldDefinition world = table();
  world.solids = {matte("slab", Box{{-15 * mm, -1 * mm, -15 * mm}, {15 * mm, 0, 15 * mm}}),
                  matte("ball", Sphere{{0, 20 * mm, 0}, 4 * mm}),
                  {.name = "lid",
                   .shape = Box{{-1, 50 * mm, -1}, {1, 51 * mm, 1}},
                   .appearance = {SolidKind::hidden}}};
  const Picture picture =
      photograph(world, {{camera_above()}}, {block({2}, {6, 0, -12}, {12, 3, -6})});
  const auto expect = [&](double x, double z, int object, double depth) {
    EXPECT_EQ(picture.mask[pixel_at(x, z)], object);
    EXPECT_NEAR(picture.depth[pixel_at(x, z)], depth * mm, 0.02 * mm);
  };
  expect(-10, 10, 1, 100);
  expect(0, 0, 2, 76);
  expect(9, -9, 3 + 1 + 2, 97);
  expect(18, 18, 0, 0);
  // The ball's outline has a radius of tan(asin(4 / 80)) / 0.2 half-pictures.
  EXPECT_NEAR(std::ranges::count(picture.mask, 2), pi * square(10.01), 6);
}

TEST(Camera, FarFromTheOriginIsAsPrecise) {
  const Vec3d far{9e5, -9e5, 9e5};
  WorldDefinition world = table();
  world.solids = {matte("ball", Sphere{far, 10 * mm})};
  CameraDefinition camera = camera_above();
  camera.position = far + Vec3d{0, 100 * mm, 0};
  camera.target = far;
  EXPECT_NEAR(photograph(world, {{camera}}).depth[pixel_at(0, 0)], 90 * mm, 0.02 * mm);
}

TEST(Camera, MovesAndRidesOnItsSolid) {
  WorldDefinition definition = table();
  definition.solids.push_back(matte("shaft", Capsule{{0, 100 * mm, 0}, {0, 200 * mm, 0}, 3 * mm}));
  definition.solids[1].motion = {{1, {0, -40 * mm, 0}}};
  CameraDefinition endoscope = camera_above();
  endoscope.on = "shaft";
  endoscope.motion = {{2, {0, -20 * mm, 0}}};
  World world(definition);
  Studio studio(world, {{endoscope}}, 1);
  const Picture before = studio.shoot(world).front();
  world.advance(1);
  const Picture after = studio.shoot(world).front();
  EXPECT_NEAR(before.depth[pixel_at(0, 0)], 100 * mm, 0.01 * mm);
  EXPECT_NEAR(after.depth[pixel_at(0, 0)], 50 * mm, 0.01 * mm);
  // Its own light comes nearer with it, and fades towards the corners.
  EXPECT_GT(color_at(after, 8, 0).y, 1.3 * color_at(before, 8, 0).y);
  EXPECT_LT(color_at(before, 19, 19).y, 0.8 * color_at(before, 8, 0).y);
}

TEST(Camera, AnApertureBlursWhatIsOutOfFocusAndSamplesSmoothEdges) {
  WorldDefinition world = table();
  world.solids = {matte("card", Box{{-1, -1 * mm, -1}, {0.25 * mm, 0, 1}})};
  const auto edge_pixels = [&](int supersampling, std::optional<double> focus) {
    CameraDefinition camera = camera_above();
    camera.background = Vec3d{};
    camera.supersampling = supersampling;
    camera.focus = focus;
    camera.aperture = focus ? 1.5 * mm : 0;
    const Picture picture = photograph(world, {{camera}, {lamp_towards({1, 2, 0})}});
    int count = 0;
    for (int k = -10; k < 10; ++k) {
      const double share = color_at(picture, k / 2.0, 0).y / color_at(picture, -10, 0).y;
      count += share > 0.04 && share < 0.88 ? 1 : 0;
    }
    return count;
  };
  EXPECT_EQ(edge_pixels(1, {}), 0);
  EXPECT_EQ(edge_pixels(2, {}), 1);
  EXPECT_EQ(edge_pixels(2, 100 * mm), 1);
  EXPECT_GE(edge_pixels(2, 30 * mm), 3);
}

TEST(Camera, ShowsParticlesBySpeedOrPressureOnAPlainBackground) {
  WorldDefinition definition = table();
  definition.solids.clear();
  definition.spacing = 4 * mm;
  Look look{{camera_above(), camera_above()}};
  look.cameras[1].name = "pressures";
  for (CameraDefinition& camera : look.cameras) {
    camera.view = LiquidView::particles;
    camera.color_by = camera.name == "above" ? ColorBy::speed : ColorBy::pressure;
    camera.background = {0.2, 0.4, 0.8};
    camera.exposure = 0.5;
  }
  const std::vector<Particle> particles = {{{-10 * mm, 0, 0}, {1, 0, 0}, 0, 0, 1, 0, 1},
                                           {{10 * mm, 0, 0}, {}, 500, 0, 1, 1, 2}};
  const std::vector pictures =
      Studio(World(definition), look, 0).shoot(Moment{.particles = particles});
  EXPECT_GT(color_at(pictures[0], -10, 0).x, 5 * color_at(pictures[0], 10, 0).x);
  EXPECT_GT(color_at(pictures[1], 10, 0).x, 5 * color_at(pictures[1], -10, 0).x);
  EXPECT_EQ(pictures[0].mask[pixel_at(-10, 0)], 2);
  EXPECT_EQ(pictures[0].mask[pixel_at(10, 0)], 3);
  EXPECT_THAT(std::span(pictures[0].rgb).first(3), testing::ElementsAre(51, 102, 204));
}

/// The share of the picture that is liquid, and whether any of that is on its border.
std::pair<double, bool> liquid_in(const Picture& picture, int solids) {
  int count = 0;
  bool is_cut = false;
  for (int k = 0; k < picture.width * picture.height; ++k) {
    if (picture.mask[k] <= solids) continue;
    ++count;
    is_cut |= (k + 1) % picture.width < 2 || (k / picture.width + 1) % picture.height < 2;
  }
  return {1.0 * count / static_cast<double>(picture.mask.size()), is_cut};
}

Look unplaced() {
  CameraDefinition camera;
  camera.name = "unplaced";
  camera.resolution = {160, 90};
  camera.mask = true;
  return {{camera}};
}

TEST(Framing, FindsTheSideOfAWallWhereTheLiquidWillRun) {
  WorldDefinition definition{.spacing = 1.5 * mm, .gravity = {0, 0, -9.81}};
  definition.solids = {matte("wall", Box{{-0.2, -0.01, -0.08}, {0.2, 0, 0.2}})};
  definition.sources = {{"leak", "water", Vec3d{0.05, 0.001, 0}, {}, "wall", 6 * mm, {}, 2e-6}};
  definition.solids[0].contact_angle = pi / 6;
  World world(definition);
  Studio studio(world, unplaced(), 0.4);
  world.advance(0.4);
  const Picture picture = studio.shoot(world).front();
  EXPECT_GT(liquid_in(picture, 1).first, 0.004);
  // It runs down the picture, from a source in the upper half.
  const auto is_liquid = [](int object) { return object > 1; };
  const auto middle = picture.mask.begin() + 160 * 45;
  EXPECT_TRUE(std::any_of(picture.mask.begin(), middle - 160 * 10, is_liquid));
  EXPECT_TRUE(std::any_of(middle + 160 * 10, picture.mask.end(), is_liquid));
}

TEST(Framing, AHollowSolidDoesNotHideItsPool) {
  WorldDefinition definition{.spacing = 1.5 * mm};
  definition.solids = {matte("bowl", Sphere{{}, 25 * mm})};
  definition.solids[0].hollow = true;
  definition.fluids = {{"water", Sphere{{}, 25 * mm}, {}, 4e-6}};
  World world(definition);
  Look look = unplaced();
  look.cameras.push_back(look.cameras[0]);
  look.cameras[1].name = "outside";
  look.cameras[1].position = {0.1, 0.2, 0};
  for (const Picture& picture : Studio(world, look, 0.05).shoot(world)) {
    const auto [share, is_cut] = liquid_in(picture, 1);
    EXPECT_GT(share, 0.05);
    EXPECT_FALSE(is_cut);
  }
}

TEST(Studio, TwoShareAProcessAndPassBetweenThreads) {
  World world(table());
  Studio first(world, {{camera_above()}}, 0), second(world, {{camera_above()}}, 0);
  const Picture here = first.shoot(world).front();
  Picture there;
  std::thread([&] { there = second.shoot(world).front(); }).join();
  EXPECT_EQ(here.rgb, there.rgb);
  EXPECT_EQ(second.shoot(world).front().rgb, here.rgb);
}

TEST(Studio, WithNoDriverGivesTheRemedy) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto try_without_drivers = [] {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent", 1);
    try {
      Studio(World(table()), {}, 1);
    } catch (const InputError& error) {
      std::fputs(error.what(), stderr);
      std::_Exit(2);
    }
  };
  EXPECT_EXIT(try_without_drivers(), testing::ExitedWithCode(2), "apt install libegl1");
}

TEST(Camera, CanBeMovedAndRefittedBetweenPictures) {
  const World world(table());
  Studio studio(world, {{camera_above()}}, 0);
  Viewpoint lower = studio.viewpoint();
  lower.position.y = 60 * mm;
  studio.move_camera(lower);
  CameraDefinition smaller = camera_above();
  smaller.resolution = {48, 32};
  studio.refit_camera(smaller, true);
  const Picture picture = studio.shoot(world, {}).front();
  EXPECT_EQ(picture.depth.size(), 48 * 32);
  EXPECT_NEAR(picture.depth.back(), 60 * mm, 0.01 * mm);
}

}  // namespace
}  // namespace cruor::tabletop
