#include <gmock/gmock.h>

#include "scene/refusal.hpp"
#include "world/check.hpp"
#include "world/complete.hpp"

namespace cruor {
namespace {

using testing::HasSubstr;

constexpr double degree = pi / 180;

WorldDefinition world_of(const std::vector<std::string>& liquids,
                         const std::vector<InterfaceDefinition>& interfaces = {}) {
  WorldDefinition world{.spacing = 0.001, .interfaces = interfaces};
  world.materials = {{.name = "syrup", .density = 1300, .surface_tension = 0.08},
                     {.name = "plasma", .density = 1025, .preset = "saline"}};
  for (const std::string& name : liquids) world.fluids.push_back({name, Sphere{{}, 0.01}});
  return world;
}

/// The one interface of two liquids, which a second completion must leave alone.
InterfaceDefinition completed(const InterfaceDefinition& given) {
  const WorldDefinition world =
      complete(complete(world_of({given.between[0], given.between[1]}, {given})));
  EXPECT_EQ(world.interfaces.size(), 1);
  return world.interfaces.at(0);
}

TEST(Interfaces, PresetsOfAFamilyMixUnderAnyName) {
  for (const auto& liquids : {std::vector<std::string>{"water", "blood", "plasma"},
                              {"heavy_oil", "silicone_oil_1000", "silicone_oil_5000"}}) {
    const WorldDefinition world = complete(world_of(liquids));
    EXPECT_EQ(world.interfaces.size(), 3);
    for (const InterfaceDefinition& interface : world.interfaces) {
      EXPECT_EQ(interface.miscible, true);
      EXPECT_FALSE(interface.tension || interface.contact_angle);
    }
  }
}

TEST(Interfaces, ThePresetsAngleIsThroughTheWateryLiquid) {
  const InterfaceDefinition usual = completed({{"silicone_oil_1000", "plasma"}});
  EXPECT_EQ(usual.miscible, false);
  EXPECT_EQ(usual.tension, 0.0428);
  EXPECT_EQ(usual.through, "plasma");
  EXPECT_NEAR(usual.contact_angle.value_or(0), 18.2 * degree, 1e-12);

  const InterfaceDefinition turned =
      completed({.between = {"water", "heavy_oil"}, .through = "heavy_oil"});
  EXPECT_NEAR(turned.contact_angle.value_or(0), 161.8 * degree, 1e-12);
  EXPECT_EQ(completed({.between = {"heavy_oil", "water"}, .contact_angle = 1}).through,
            "heavy_oil");
}

TEST(Interfaces, OtherPairsFollowAntonoffAtARightAngle) {
  const InterfaceDefinition interface = completed({{"syrup", "water"}});
  EXPECT_EQ(interface.miscible, false);
  EXPECT_NEAR(interface.tension.value_or(0), 0.008, 1e-12);
  EXPECT_EQ(interface.contact_angle, pi / 2);
}

TEST(Interfaces, ATensionKeepsMisciblePresetsApart) {
  const InterfaceDefinition interface = completed({{"blood", "water"}, 0.01});
  EXPECT_EQ(interface.miscible, false);
  EXPECT_EQ(interface.tension, 0.01);
  EXPECT_EQ(interface.contact_angle, pi / 2);
}

TEST(Interfaces, MiscibilityMustBeTransitive) {
  const WorldDefinition world =
      world_of({"syrup", "water", "blood"}, {{.between = {"syrup", "water"}, .miscible = true}});
  EXPECT_THAT(refusal([&] { complete(world); }),
              HasSubstr(R"("syrup" mixes with "water", and "water" with "blood")"));
}

TEST(Interfaces, TheMostMaterialsGetAnEntryForEachPair) {
  WorldDefinition world{.spacing = 0.001};
  for (std::size_t k = 0; k < max_materials; ++k) {
    world.materials.push_back({.name = std::to_string(k), .density = 1000, .preset = "water"});
    world.fluids.push_back({std::to_string(k), Sphere{{}, 0.01}});
  }
  EXPECT_EQ(complete(complete(world)).interfaces.size(), 250 * 249 / 2);
}

}  // namespace
}  // namespace cruor
