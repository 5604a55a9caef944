// Makes, uses and destroys 100 worlds under AddressSanitizer, which fails it at exit if any leaked.

#include <cstdio>
#include <fstream>

#include "dish.hpp"

namespace cruor {
namespace {

void use_a_world(int round) {
  // On many cores, workers that start late would map their stacks.
  cruor_execution execution = cruor_execution_default();
  execution.threads = 1;
  World world = World::parse(dish, {}, &execution);
  const cruor_handle sucker = world.find(CRUOR_KIND_TOOL, "sucker");
  Haptics haptics = world.haptics(sucker);
  const Sheet sheet(-1 * mm);
  const cruor_handle added = world.add(sheet.def());
  world.stains();
  world.deform(added, sheet.vertices, frame);
  world.step(0.002);
  if (round % 10 == 0) {
    world.add_json(R"({"tissues": [{"name": "block", "element_size": "3 mm", "perfusion": 0.01,
                       "shape": {"box": {"min": "-3 20 2 mm", "max": "3 26 8 mm"}}}]})");
    world.restore(Snapshot::decode(world.snapshot().encode()));
  }
  world.particles();
  world.surfaces();
  world.take_readings();
  world.mesh(added);
  world.remove(added);
  cruor_entry_remove(world.get(), added);
  cruor_world* refused = nullptr;
  cruor_world_parse(R"({"spacing": "2 mL"})", nullptr, nullptr, 0, nullptr, &refused);
  world.begin_step(1);
}

/// The particles' arrays come straight from the system, where the sanitizer does not look.
double mapped_mib() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * 4096 / (1 << 20);
}

}  // namespace
}  // namespace cruor

int main() {
  double halfway = 0;
  for (int round = 0; round < 100; ++round) {
    if (round == 50) halfway = cruor::mapped_mib();
    cruor::use_a_world(round);
  }
  const double growth = cruor::mapped_mib() - halfway;
  std::printf("the last 50 worlds left %.1f MiB mapped\n", growth);
  return growth > 8 ? 1 : 0;
}
