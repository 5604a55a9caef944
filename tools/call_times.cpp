// The processor time of each kind of call to libcruor, on one thread, in a small and a large pool.

#include <algorithm>
#include <array>
#include <cruor/cruor.hpp>
#include <cstdio>
#include <ctime>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace {

constexpr const char* scene = R"({
  "spacing": "1 mm",
  "solids": [{"name": "dish", "hollow": true, "shape": {"box": {"min": "0 0 0 mm", "max": "20 40 20 mm"}}}],
  "fluids": [{"material": "blood", "shape": {"box": {"min": "0 0 0 mm", "max": "20 12.5 20 mm"}}}],
  "sources": [{"name": "wound", "material": "blood", "position": "4 20 4 mm", "flow_rate": "0.1 mL/s"}],
  "tools": [{"name": "sucker", "kind": "suction", "position": "10 10 10 mm", "flow_rate": "0.1 mL/s"}]
})";

/// The median of each row, in ms, in the order that they were first timed.
class Table {
 public:
  void time(const std::string& row, const std::function<void()>& call, int repeats = 1) {
    if (!samples_.contains(row)) rows_.push_back(row);
    const std::clock_t start = std::clock();
    for (int k = 0; k < repeats; ++k) call();
    samples_[row].push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC /
                            repeats);
  }

  void print() {
    for (const std::string& row : rows_) {
      std::vector<double>& times = samples_[row];
      std::ranges::sort(times);
      std::printf("  %-26s %10.5f\n", row.c_str(), times[times.size() / 2]);
    }
  }

 private:
  std::vector<std::string> rows_;
  std::map<std::string, std::vector<double>> samples_;
};

void time_calls(const char* spacing) {
  cruor_execution execution = cruor_execution_default();
  execution.threads = 1;
  cruor::World world = cruor::World::parse(scene, {spacing}, &execution);
  const cruor_handle sucker = world.find(CRUOR_KIND_TOOL, "sucker");
  const cruor_pose pose = world.pose(sucker);
  cruor::Haptics haptics = world.haptics(sucker);
  cruor_solid_def ball = cruor_solid_def_default();
  ball.name = "ball";
  ball.shape = cruor_shape_sphere({0.015, 0.03, 0.015}, 0.002);
  cruor_fluid_def drop = cruor_fluid_def_default();
  drop.material = "blood";
  drop.shape = cruor_shape_sphere({0.005, 0.03, 0.015}, 0.002);
  const std::array<cruor_vec3, 1> place{drop.shape.a};

  Table table;
  for (int round = 0; round < 5; ++round) {
    cruor_handle added = 0;
    table.time("first step after an edit", [&] { world.step(1, 0); });
    table.time("one solver step", [&] { world.step(1, 0); });
    table.time("the same, begun", [&] { world.begin_step(1, 0), world.fetch_step(); });
    table.time(
        "haptic query",
        [&] {
          haptics.query(pose, {0.01, 0, 0});
        },
        10000);
    table.time(
        "move", [&] { world.move(sucker, pose, 0.01); }, 100);
    table.time(
        "set activation", [&] { world.set_activation(sucker, 0.5); }, 100);
    table.time(
        "set flow rate", [&] { world.set_flow_rate(sucker, 1e-7); }, 10);
    table.time("set gravity", [&] { world.set_gravity({0.001 * round, -9.81, 0}); });
    table.time(
        "take readings", [&] { world.take_readings(); }, 100);
    table.time(
        "read ledger", [&] { world.ledger(); }, 10);
    table.time("read particles", [&] { world.particles(); });
    table.time("read surfaces", [&] { world.surfaces(); });
    table.time("teleport", [&] { world.teleport(sucker, pose); });
    table.time("add a solid", [&] { added = world.add(ball); });
    table.time("remove it", [&] { world.remove(added); });
    table.time("add a fluid", [&] { world.add_fluid(drop); });
    table.time("remove liquid", [&] { world.remove_liquid(&drop.shape); });
    table.time("add a particle", [&] { world.add_particles("blood", place); });
    table.time("snapshot and restore", [&] { world.restore(world.snapshot()); });
  }
  std::printf("%zu particles\n", world.particles().size());
  table.print();
}

}  // namespace

int main() {
  time_calls("spacing=1mm");
  time_calls("spacing=0.368mm");
}
