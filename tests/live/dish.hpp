#pragma once

#include "files/support.hpp"
#include "live/fingerprint.hpp"
#include "live/operable.hpp"
#include "live/take.hpp"

namespace cruor {

inline const std::filesystem::path dish_file = CRUOR_SOURCE_DIR "/tests/live/dish.json";
inline constexpr std::size_t sucker = 0, electrode = 1;

/// Straight down, from outside the dish.
inline Ray ray_over(double x, double z) { return {{x, 0.1, z}, {0, -1, 0}}; }

/// A take of the dish, and the intent that drives it.
struct Dish {
  explicit Dish(const std::vector<std::string>& edits = {})
      : scene(operable(read_scene(dish_file, edits))),
        layout(scene.world),
        take(World(scene.world), layout,
             {.scene = "dish.json",
              .edits = edits,
              .fingerprint = fingerprint_of(scene),
              .tick_rate = tick_rate_for(scene.frame_rate)}),
        intent(scene.world) {}

  void tick(int count) {
    for (int k = 0; k < count; ++k) take.tick(intent);
    ASSERT_EQ(take.failure(), "");
  }

  Vec3d tip(std::size_t tool) { return tip_of(take.world(), scene.world.tools[tool]); }

  Scene scene;
  Layout layout;
  Take take;
  Intent intent;
};

}  // namespace cruor
