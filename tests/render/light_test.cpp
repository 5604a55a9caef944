#include "render/tabletop.hpp"

namespace cruor::tabletop {
namespace {

Look lit_from(Vec3d direction, double angular_width = 0.01) {
  return {{camera_above()}, {lamp_towards(direction, angular_width)}};
}

TEST(Liquid, ThinBloodIsBrightDeepBloodIsDarkAndDilutedBloodIsPale) {
  std::vector<SurfaceMesh> surfaces = {
      block({0}, {-18, 0, -4}, {-10, 0.15F, 4}), block({0}, {-8, 0, -4}, {0, 0.6F, 4}),
      block({0}, {2, 0, -4}, {10, 6, 4}), block({0, 1}, {12, 0, -4}, {20, 0.6F, 4})};
  surfaces[3].concentration.assign(24, 0.03F);
  const Picture picture = photograph(table(), lit_from({0, 2, 1}), surfaces);
  const Vec3d thin = color_at(picture, -14, 0), middling = color_at(picture, -4, 0);
  const Vec3d deep = color_at(picture, 6, 0), diluted = color_at(picture, 16, 0);
  EXPECT_GT(thin.x, 1.3 * middling.x);
  EXPECT_GT(middling.x, 1.5 * deep.x);
  EXPECT_GT(deep.x, 5 * max(deep.y, deep.z));
  EXPECT_GT(diluted.y, 10 * middling.y);
  EXPECT_GT(diluted.x, 1.3 * diluted.y);
}

TEST(Liquid, AbsorbsByBeersLawThroughOneLiquidInsideAnother) {
  // Over a plain background, with nothing to reflect. Each 4 mm passes half of one channel.
  WorldDefinition world = table();
  world.solids.clear();
  constexpr double half = 0.7354;
  world.materials[1].appearance = {LiquidKind::water, Vec3d{half, 1, 1}, 4 * mm, {}, 1};
  world.materials[2].appearance = {LiquidKind::oil, Vec3d{1, 1, half}, 4 * mm, {}, 1};
  Look look = lit_from({1, 1, 0});
  look.cameras[0].background = splat(0.7);
  // The water has a hole for the oil: a box that is wound inside out.
  SurfaceMesh water = block({1}, {-12, -6, -12}, {12, 6, 12});
  const SurfaceMesh oil = block({2}, {-3, -4, -3}, {3, 4, 3});
  for (std::size_t k = 0; k < 24; ++k) {
    water.positions.push_back(oil.positions[k]);
    water.normals.push_back(-oil.normals[k]);
  }
  for (const auto& [a, b, c] : oil.triangles) water.triangles.push_back({24 + a, 24 + c, 24 + b});

  const Picture picture = photograph(world, look, {water, oil});
  const double clear = color_at(picture, 18, 18).x;
  EXPECT_NEAR(light_ratio(color_at(picture, 7, 0).x, clear), 0.125, 0.01);
  EXPECT_NEAR(light_ratio(color_at(picture, 7, 0).z, clear), 1, 0.02);
  EXPECT_NEAR(light_ratio(color_at(picture, 0, 0).x, clear), 0.5, 0.02);
  EXPECT_NEAR(light_ratio(color_at(picture, 0, 0).z, clear), 0.25, 0.02);

  // A camera in the oil looks out through 4 mm of it, and 2 mm of water.
  look.cameras[0].position = Vec3d{};
  look.cameras[0].target = {0, -6 * mm, 0};
  const Vec3d from_inside = color_at(photograph(world, look, {water, oil}), 0, 0);
  EXPECT_NEAR(light_ratio(from_inside.x, clear), std::sqrt(0.5), 0.02);
  EXPECT_NEAR(light_ratio(from_inside.z, clear), 0.5, 0.02);
}

TEST(Liquid, RefractsBySnellsLaw) {
  // Through 20 mm of water, an edge of the floor at x = 12.3 mm is seen along the ray that would
  // have met it at 13: 80 tan(i) + 20 tan(r) = 12.3, where tan(i) = 0.13 and sin(i) = 1.333 sin(r).
  WorldDefinition world = table();
  world.solids.push_back(matte("stripe", Box{{12.3 * mm, -1 * mm, -1}, {1, 0.01 * mm, 1}}));
  world.solids[1].appearance.color = splat(0.1);
  world.materials[1].appearance.color = splat(1.0);
  const Picture picture =
      photograph(world, lit_from({0, 2, 1}), {block({1}, {-40, 0, -40}, {40, 20, 40})});
  const double pale = color_at(picture, 8, 0).y;
  EXPECT_GT(color_at(picture, 12.5, 0).y, 0.75 * pale);
  EXPECT_LT(color_at(picture, 13, 0).y, 0.25 * pale);
}

TEST(Liquid, MirrorsALampMoreStronglyAtAHigherIndex) {
  WorldDefinition world = table();
  world.solids.clear();
  const auto highlight = [&](double index) {
    world.materials[1].appearance = {LiquidKind::water, Vec3d{}, 0.1 * mm, {}, index};
    Look look = lit_from({0, 1, 0}, 0.2);
    look.lights[0].intensity = 0.03;
    return color_at(photograph(world, look, {block({1}, {-40, -5, -40}, {40, 0, 40})}), 0, 0).y;
  };
  // Head on, the share reflected is ((n - 1) / (n + 1))^2.
  EXPECT_NEAR(light_ratio(highlight(1.333), highlight(1.5)), 0.0204 / 0.04, 0.02);
}

TEST(Shadows, FallAwayFromTheLampAndSoftenAsItWidens) {
  // The shelf is 10 mm up, and ends at x = -10 mm, so at 45 degrees its shadow ends at 0.
  WorldDefinition world = table();
  world.solids.push_back(matte("shelf", Box{{-1, 9.9 * mm, -1}, {-10 * mm, 10 * mm, 1}}));
  const Picture hard = photograph(world, lit_from({-1, 1, 0}));
  const Picture soft = photograph(world, lit_from({-1, 1, 0}, 0.4));
  const auto lit = [](const Picture& picture, double x) {
    double sum = 0;
    for (int z = -8; z < 8; ++z) sum += color_at(picture, x, z).y;
    return sum;
  };
  const auto share = [&](const Picture& picture, double x) {
    return (lit(picture, x) - lit(hard, -4)) / (lit(hard, 10) - lit(hard, -4));
  };
  EXPECT_LT(lit(hard, -4), 0.5 * lit(hard, 10));
  EXPECT_LT(share(hard, -1.5), 0.05);
  EXPECT_GT(share(hard, 0.5), 0.95);
  EXPECT_GT(share(soft, -1.5), 0.1);
  EXPECT_LT(share(soft, 0.5), 0.9);
}

TEST(Shadows, OfALiquidTakeItsColourAndACornerHidesTheRoom) {
  WorldDefinition world = table();
  world.solids.push_back(matte("wall", Box{{-1, 0, -30 * mm}, {1, 8 * mm, -10 * mm}}));
  const std::vector sheet = {block({0}, {-14, 10, 0}, {-6, 10.15F, 12})};
  const Picture picture = photograph(world, lit_from({-1, 1, 0}), sheet);
  const Vec3d shaded = color_at(picture, 0, 6), open = color_at(picture, 12, 6);
  EXPECT_GT(shaded.x, 0.7 * open.x);
  EXPECT_LT(shaded.y, 0.5 * open.y);
  EXPECT_LT(color_at(picture, 12, -9.5).y, 0.9 * open.y);
}

TEST(Stains, LastWhereBloodRanAndFollowTheSolid) {
  WorldDefinition definition = table();
  const World world(definition);
  std::vector<Pose<double>> poses(1);
  // A patch of each liquid runs from x = -10 to 0 mm between two frames, and is gone in the third.
  const auto run_over = [&](Studio& studio) {
    for (const double start : {-10 * mm, 0.0}) {
      std::vector<Particle> particles;
      for (std::uint32_t k = 0; k < 50; ++k) {
        const std::uint8_t material = k / 25;
        const std::uint32_t row = k / 5 + 5 * material;
        const Vec3d place{start + k % 5 * mm, 0.5 * mm, row * mm};
        particles.push_back({.position = place, .concentration = 1, .id = k, .material = material});
      }
      studio.shoot(Moment{0.1 + start, poses, particles});
    }
    return studio.shoot(Moment{5, poses}).front();
  };
  const auto redness = [](const Picture& picture, double x, double z) {
    return color_at(picture, x, z).x / color_at(picture, x, z).y;
  };
  Studio studio(world, lit_from({0, 2, 1}), 0);
  const Picture after = run_over(studio);
  for (const double x : {-8, -3, 2}) EXPECT_GT(redness(after, x, 2), 1.5) << x;
  EXPECT_NEAR(redness(after, 12, 2), 1, 0.1);
  EXPECT_NEAR(redness(after, -3, 12), 1, 0.1) << "water leaves none";

  poses[0].translation = {0, 0, -12 * mm};
  const Picture moved = studio.shoot(Moment{6, poses}).front();
  EXPECT_GT(redness(moved, -3, -10), 1.5);
  EXPECT_NEAR(redness(moved, -3, 2), 1, 0.1);

  poses[0] = {};
  studio.wipe();
  EXPECT_NEAR(redness(studio.shoot(Moment{0, poses}).front(), -3, 2), 1, 0.1);

  definition.solids[0].appearance.stains = false;
  Studio clean(World(definition), lit_from({0, 2, 1}), 0);
  EXPECT_NEAR(redness(run_over(clean), -3, 2), 1, 0.1);
}

TEST(Clots, AreDarkerAndDullerThanFreshBlood) {
  const auto shown = [](float clot, Vec3d lamp) {
    SurfaceMesh pool = block({0}, {-18, 0, -18}, {18, 4, 18});
    pool.clot.assign(24, clot);
    return color_at(photograph(table(), lit_from(lamp, 0.1), {pool}), 0, 0);
  };
  EXPECT_LT(shown(1, {0, 1, 1}).x, 0.5 * shown(0, {0, 1, 1}).x);
  EXPECT_LT(shown(1, {0, 1, 0}).y, 0.2 * shown(0, {0, 1, 0}).y) << "the lamp's reflection";

  Look look = lit_from({0, 1, 1});
  look.cameras[0].view = LiquidView::particles;
  const std::vector<Particle> balls = {{.position = {-5 * mm, 3 * mm, 0}},
                                       {.position = {5 * mm, 3 * mm, 0}, .clot = 1}};
  const std::vector<Pose<double>> poses(1);
  const Picture picture = Studio(World(table()), look, 0).shoot(Moment{0, poses, balls}).front();
  EXPECT_LT(color_at(picture, 5, 0).x - color_at(picture, 5, 0).y,
            0.6 * (color_at(picture, -5.5, 0).x - color_at(picture, -5.5, 0).y));
}

TEST(Burns, BlanchThenCharAndFollowTheSolid) {
  WorldDefinition definition = table();
  definition.solids[0].appearance.color = {0.7, 0.3, 0.3};
  const std::vector<Burn> burns = {{0, {-10 * mm, 0, 0}, 2 * mm, 0.4F},
                                   {0, {10 * mm, 0, 0}, 2 * mm, 1}};
  const std::vector<Pose<double>> poses = {{{}, {0, 0, 8 * mm}}};
  Studio studio(World(definition), lit_from({0, 2, 1}), 0);
  const Picture picture = studio.shoot(Moment{.poses = poses, .burns = burns}).front();
  const Vec3d whole = color_at(picture, 0, 8);
  EXPECT_GT(color_at(picture, -10, 8).y, 3 * whole.y);
  EXPECT_LT(color_at(picture, 10, 8).x, 0.3 * whole.x);
  EXPECT_GT(color_at(picture, 12.5, 8).y, 2 * whole.y) << "the rim";
  EXPECT_NEAR(color_at(picture, 10, 0).x, whole.x, 0.1 * whole.x);
}

TEST(Solids, ACannulaShowsItsBore) {
  WorldDefinition world = table();
  world.tools = {{.name = "sucker",
                  .kind = ToolKind::suction,
                  .position = Vec3d{0, 2 * mm, 0},
                  .direction = Vec3d{0, 1, 0},
                  .diameter = 16 * mm,
                  .bore = 8 * mm,
                  .flow_rate = 0.0}};
  const Picture picture = photograph(world, lit_from({0, 2, 1}));
  EXPECT_LT(color_at(picture, 2, 0).y, 0.1 * color_at(picture, 6, 0).y);
}

TEST(Solids, EachKindShowsItsColour) {
  WorldDefinition world = table();
  world.solids.clear();
  for (int kind = 0; kind < 7; ++kind) {
    const double x = (5 * kind - 17.5) * mm;
    world.solids.push_back({.name = std::string(1 + kind, 'a'),
                            .shape = Box{{x, -1 * mm, -1}, {x + 5 * mm, 0, 1}},
                            .appearance = {static_cast<SolidKind>(kind), Vec3d{0.2, 0.3, 0.9}}});
  }
  Look look = lit_from({0, 1, 1});
  look.cameras[0].background = splat(0.7);
  const Picture picture = photograph(world, look);
  for (int kind = 0; kind < 7; ++kind) {
    Vec3d sum{};
    for (int z = -18; z < 18; ++z) sum += color_at(picture, 5 * kind - 15, z);
    EXPECT_GT(sum.z, 1.2 * sum.x) << kind;
  }
}

}  // namespace
}  // namespace cruor::tabletop
