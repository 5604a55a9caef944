// Each feature at each size, as a table.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "bench.hpp"
#include "bench_scenes.hpp"
#include "host/hosted_world.hpp"
#include "io/output/particle_ply.hpp"
#include "io/output/surface_files.hpp"
#include "io/output/vtu.hpp"
#include "measure/pass_times.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

struct Cost {
  double particles = 0, seconds = 0;
  double iterations = 0, bytes = 0;  ///< of a step only
  double each_pass = 0;              ///< s, if every pass ran once
  double step = 0;                   ///< s simulated
  std::string dearest;               ///< pass
};

/// The mean of some steps, once the liquid has begun to move.
Cost cost_of_steps(const SceneText& text, double particles, Execution execution) {
  PassTimes times;
  if (execution.backend != BackendKind::cuda) execution.profile = &times;
  World world(parse_scene(text).world, execution);
  const auto take = [&](int steps) {
    const std::uint64_t last = world.statistics().steps + steps;
    for (int left = steps; left > 0;
         left = static_cast<int>(last - min(last, world.statistics().steps)))
      world.advance(1, [&] { return left-- > 0; });
  };
  const int steps = static_cast<int>(clamp(1e6 / particles, 10.0, 100.0));
  take(10);
  const Statistics before = world.statistics();
  const double start = world.time();
  times.clear();
  const double seconds = seconds_for([&] { take(steps); });
  const Statistics after = world.statistics();
  const auto taken = static_cast<double>(after.steps - before.steps);
  Cost cost{static_cast<double>(after.particle_steps - before.particle_steps) / taken,
            seconds / taken,
            (after.mean_pressure_iterations * after.steps -
             before.mean_pressure_iterations * before.steps) /
                taken,
            static_cast<double>(after.memory),
            0,
            (world.time() - start) / taken};
  // A pass that runs in every step counts once, however often a solve repeats it.
  cost.each_pass = cost.seconds;
  for (const PassTimes::Entry& pass : times.entries())
    cost.each_pass -= pass.seconds / taken - pass.seconds / max<double>(pass.runs, taken);
  if (!times.entries().empty()) {
    const PassTimes::Entry dearest =
        std::ranges::max(times.entries(), {}, &PassTimes::Entry::seconds);
    cost.dearest = fmt::format("{} {:.0f} %", dearest.pass, 100 * dearest.seconds / seconds);
  }
  return cost;
}

/// Something done between steps. `prepare` gives what is timed.
struct Chore {
  const char* name;
  std::function<std::function<void()>(HostedWorld&, const Execution&)> prepare;
};

template <class Work>
Chore chore(const char* name, Work work) {
  return {name, [work](HostedWorld& hosted, const Execution&) {
            return [&hosted, work] { work(hosted); };
          }};
}

template <class Take, class Work>
Chore chore(const char* name, Take take, Work work) {
  return {name, [=](HostedWorld& hosted, const Execution& execution) {
            return [work, &execution, taken = take(hosted)] { work(taken, execution); };
          }};
}

std::vector<Chore> chores() {
  const auto particles = [](HostedWorld& own) { return own.world().particles(); };
  const auto surface = [](HostedWorld& own) { return own.world().surfaces().front(); };
  const auto text = [](HostedWorld& own) {
    return bench_pool(static_cast<double>(own.world().statistics().particles));
  };
  const auto bytes = [](HostedWorld& own) { return encode_snapshot(own.snapshot()); };
  const auto writing = [](auto write) {
    return [write](const auto& from, const Execution&) { write(from); };
  };
  return {
      chore("loading", text,
            [](const SceneText& own, const Execution& how) {
              const HostedWorld made(parse_scene(own), how);
            }),
      chore("read_particles", particles),
      chore("meshing", surface),
      chore("particle_ply", particles, writing(particle_ply)),
      chore("particle_vtu", particles, writing(liquid_vtu)),
      chore("surface_ply", surface, writing(surface_ply)),
      chore("surface_obj", surface, writing(surface_obj)),
      chore("surface_vtu", surface, writing(surface_vtu)),
      chore("save_snapshot", bytes),
      chore("load_snapshot", bytes,
            [](const std::string& own, const Execution& how) {
              const HostedWorld made(decode_snapshot(own, "snapshot"), std::vector<std::string>(),
                                     how);
            }),
      chore("set_rate",
            [](HostedWorld& own) { own.world().set_rate("wound", Rate::pressure, 1000); }),
      chore("add_and_remove",
            [](HostedWorld& own) {
              own.add({R"({"tools": [{"name": "rod", "kind": "probe", "position": [0, 0, 0]}]})"});
              own.remove("rod");
            }),
      chore("rendering", [](HostedWorld& own) { own.render(); })};
}

/// The best of a few runs, since the first also sets memory aside.
Cost cost_of_chore(const Chore& own, HostedWorld& hosted, const Execution& execution) {
  const std::function<void()> work = own.prepare(hosted, execution);
  Cost cost{static_cast<double>(hosted.world().statistics().particles), huge};
  for (int run = 0; run < 3; ++run) cost.seconds = min(cost.seconds, seconds_for(work));
  cost.each_pass = cost.seconds;
  return cost;
}

/// `smaller` has no particles if this is the first size.
void print_row(const char* name, const Cost& cost, const Cost& smaller) {
  const auto growth = [&](double now, double before) {
    if (smaller.particles == 0 || before == 0 || cost.particles < 2 * smaller.particles)
      return std::string();
    return fmt::format("{:.1f}",
                       std::pow(now / before, 1 / std::log10(cost.particles / smaller.particles)));
  };
  fmt::print("{:<17}{:>9.0f}{:>10.3g}{:>7.0f}{:>7}", name, cost.particles, 1e3 * cost.seconds,
             1e9 * cost.seconds / cost.particles, growth(cost.each_pass, smaller.each_pass));
  if (cost.step > 0) {
    fmt::print("{:>7.1f}{:>9.3g}{:>8.0f}{:>7}  {}", cost.iterations, cost.seconds / cost.step,
               cost.bytes / cost.particles, growth(cost.bytes, smaller.bytes), cost.dearest);
  }
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace

void bench_features(const BenchOptions& options) {
  std::vector<std::string> names{"all"};
  for (const BenchScene& scene : bench_scenes()) names.emplace_back(scene.name);
  for (const Chore& own : chores()) names.emplace_back(own.name);
  for (const std::string& name : options.features) {
    if (std::ranges::count(names, name) == 0)
      throw InputError("--features", unknown_name("feature", name, names));
  }
  for (const double particles : options.particles)
    check_range("--particles", particles, {500, 1e9});
  const auto is_wanted = [&](const char* name) {
    return std::ranges::count(options.features, name) +
               std::ranges::count(options.features, "all") >
           0;
  };

  fmt::print("{:<17}{:>9}{:>10}{:>7}{:>7}{:>7}{:>9}{:>8}{:>7}  {}\n", "feature", "particles", "ms",
             "ns", "growth", "iters", "wall s/s", "bytes", "growth", "dearest pass");
  for (const BenchScene& scene : bench_scenes()) {
    if (!is_wanted(scene.name)) continue;
    for (Cost smaller; const double particles : options.particles) {
      const Cost cost = cost_of_steps(scene.text(particles), particles, options.execution);
      print_row(scene.name, cost, std::exchange(smaller, cost));
    }
  }
  std::vector<HostedWorld> pools;
  for (const Chore& own : chores()) {
    if (!is_wanted(own.name)) continue;
    while (pools.size() < options.particles.size()) {
      pools
          .emplace_back(parse_scene(bench_pool(options.particles[pools.size()])), options.execution)
          .advance(0.005);
    }
    for (Cost smaller; HostedWorld & pool : pools) {
      const Cost cost = cost_of_chore(own, pool, options.execution);
      print_row(own.name, cost, std::exchange(smaller, cost));
    }
  }
}

}  // namespace cruor
