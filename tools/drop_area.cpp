// Prints docs/images/drop_area.svg: the area of the drop on the plate, at several tensions.
#include <fmt/core.h>

#include "io/report/plot.hpp"
#include "io/scene/scene.hpp"
#include "world/world.hpp"

int main() {
  using namespace cruor;
  Plot plot{"1 mL of water strikes a plate", "time, s", "surface area, free and wetted, cm²"};
  for (const std::string tension : {"9 mN/m", "18 mN/m", "36 mN/m", "72 mN/m", "144 mN/m"}) {
    const Scene scene = read_scene(CRUOR_SOURCE_DIR "/examples/drop_on_plate.json",
                                   {"materials.water.surface_tension=" + tension});
    World world(scene.world);
    Curve& curve = plot.curves.emplace_back(Curve{tension});
    do {
      curve.points.push_back({world.time(), 1e4 * world.surfaces(scene.surface).front().area()});
    } while (world.time() + 0.5 / scene.frame_rate < scene.duration &&
             world.advance(1 / scene.frame_rate));
  }
  fmt::print("{}", plot_svg(plot));
}
