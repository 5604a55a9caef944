#include "bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <thread>

#include "measure/all_pairs.hpp"
#include "measure/dam_break.hpp"
#include "measure/floors.hpp"
#include "measure/pass_times.hpp"
#include "physics/kernel.hpp"
#include "platform.hpp"

namespace cruor {
namespace {

/// All-pairs search on the world's particles, unless that would take minutes.
void compare_searches(const World& world, const PassTimes& times) {
  constexpr std::size_t most = 150000;
  const Statistics statistics = world.statistics();
  const double by_grid = times.seconds("keys") + times.seconds("sort") + times.seconds("reorder") +
                         times.seconds("neighbours");
  fmt::print("  neighbour search: {:.3g} ms by the grid", 1e3 * by_grid / statistics.steps);
  if (statistics.particles > 0 && statistics.particles <= most) {
    const std::vector<Particle> particles = world.particles();
    std::vector<Vec3f> points(particles.size());
    std::ranges::transform(particles, points.begin(), [&](const Particle& particle) {
      return cast<float>(particle.position - particles.front().position);
    });
    const Grid grid = make_grid({{}, {}}, {}, Kernel::support * world.definition().spacing);
    fmt::print(", {:.3g} ms by all pairs on one thread",
               1e3 * seconds_for([&] { all_pairs(points, grid); }));
  }
  fmt::print("\n");
}

/// The best of a few runs, since the first also sets memory aside.
void time_surfaces(World& world) {
  const auto milliseconds = [&](const SurfaceOptions& options) {
    double best = huge;
    for (int run = 0; run < 5; ++run)
      best = min(best, seconds_for([&] { world.surfaces(options); }));
    return 1e3 * best;
  };
  std::size_t triangles = 0;
  for (const SurfaceMesh& mesh : world.surfaces()) triangles += mesh.triangles.size();
  fmt::print("  surface: {} triangles in {:.3g} ms", triangles, milliseconds({}));
  fmt::print("; with no attributes {:.3g} ms", milliseconds({.attributes = false}));
  fmt::print(", and round kernels too {:.3g} ms\n",
             milliseconds({.anisotropic = false, .attributes = false}));
}

/// Queries the last tool a thousand times a second from another thread, while the world steps.
void time_haptics(World& world, double seconds) {
  const std::size_t solid = world.definition().solids.size() - 1;
  std::vector<double> times;
  std::jthread hand([&, haptics = world.haptics(solid),
                     pose = world.solid_pose(solid)](const std::stop_token& stop) {
    do {
      times.push_back(seconds_for([&] { haptics->query(pose, {0.01, 0, 0}); }));
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } while (!stop.stop_requested());
  });
  world.advance(seconds);
  hand.request_stop();
  hand.join();
  std::ranges::sort(times);
  fmt::print(
      "  haptic query: {:.2g} us at the median and {:.2g} us at the 99th percentile, of {}\n",
      1e6 * times[times.size() / 2], 1e6 * times[times.size() * 99 / 100], times.size());
}

void bench_world(const std::string& name, const Scene& scene, Execution execution,
                 double bandwidth) {
  // A profile makes a GPU wait for each pass, so there the whole is timed in a run of its own.
  const bool on_gpu = execution.backend == BackendKind::cuda;
  PassTimes times;
  std::optional<World> world;
  double start_up = 0, wall = 0;
  const auto simulate = [&](Profile* profile) {
    execution.profile = profile;
    world.reset();
    start_up = seconds_for([&] { world.emplace(scene.world, execution); });
    times.clear();
    return seconds_for([&] { world->advance(scene.duration); });
  };
  if (on_gpu) wall = simulate(nullptr);
  const double profiled = simulate(&times);
  if (!on_gpu) wall = profiled;
  const double resident = resident_memory();

  const Statistics statistics = world->statistics();
  const double particle_steps = std::max<double>(statistics.particle_steps, 1);
  fmt::print("{}: {} particles on {} ({}), {} threads\n", name, statistics.particles,
             world->backend_name(), world->instruction_set(), world->threads());
  fmt::print("  {:.3g} wall s a simulated s; {} steps of {:.3g} ms wall; start-up {:.2g} s\n",
             wall / scene.duration, statistics.steps, 1e3 * wall / statistics.steps, start_up);
  fmt::print("  {:.3g} pressure iterations; mean compression {:.3g} %\n",
             statistics.mean_pressure_iterations, 100 * statistics.mean_compression);
  const double iterating = times.seconds("density error") + times.seconds("pressure force");
  fmt::print("  {:.3g} ns a particle and step; {:.3g} ns a particle and pressure iteration\n",
             1e9 * wall / particle_steps,
             1e9 * iterating / particle_steps / max(statistics.mean_pressure_iterations, 1.0));
  // The CPU's pages cost nothing until they are touched, and most of those for walls never are.
  fmt::print("  memory: {:.0f} bytes a particle {}\n",
             (on_gpu ? statistics.memory : resident) / std::max<double>(statistics.particles, 1),
             on_gpu ? "on the GPU" : "resident, the program included");
  compare_searches(*world, times);
  const std::vector<PassTimes::Entry> passes = times.entries();
  time_surfaces(*world);
  if (!scene.world.tools.empty()) time_haptics(*world, scene.duration);
  fmt::print("  {:<22}{:>8}{:>24}{:>20}\n", "pass", "share", "ns a particle and run",
             fmt::format("floor at {:.0f} GB/s", 1e-9 * bandwidth));
  for (const PassTimes::Entry& entry : passes) {
    const double bytes = bytes_moved(entry.pass);
    fmt::print("  {:<22}{:>6.1f} %{:>24.3g}{:>20}\n", entry.pass, 100 * entry.seconds / profiled,
               1e9 * entry.seconds / entry.runs * statistics.steps / particle_steps,
               bytes > 0 ? fmt::format("{:.3g}", 1e9 * bytes / bandwidth) : "-");
  }
  std::fflush(stdout);
}

}  // namespace

void bench(const BenchOptions& options) {
  const double bandwidth = memory_bandwidth(options.execution);
  if (!options.scene.file.empty()) {
    const Scene scene = read_scene(options.scene.file, options.scene.edits);
    try {
      bench_world(options.scene.file, scene, options.execution, bandwidth);
    } catch (const InputError& error) {
      throw locate(scene, error);
    }
    return;
  }
  for (const double particles : options.particles) {
    Scene scene{dam_break(particles), options.duration};
    if (options.pressure == "dfsph") scene.world.solver.pressure = PressureMethod::dfsph;
    bench_world("dam break", scene, options.execution, bandwidth);
  }
}

}  // namespace cruor
