#include "validate/random/invariants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "validate/random/crossings.hpp"
#include "validate/random/energy_books.hpp"
#include "world/input_error.hpp"
#include "world/unstable.hpp"

namespace cruor::validate {
namespace {

constexpr int most_steps = 1500;
/// Over the natural speed. Liquid that solids squeeze out of a wedge may well leave at ten times
/// it.
constexpr double most_speed = 30;

/// What a scene's drives, a fall across it, suction and tension could give a particle.
double natural_speed(const RandomScene& scene) {
  const WorldDefinition& world = scene.world;
  double lightest = huge, densest = 0, tension = 0;
  for (const MaterialDefinition& material : world.materials) {
    lightest = min(lightest, material.density), densest = max(densest, material.density);
    tension = max(tension, material.surface_tension);
  }
  const bool sucks = std::ranges::count(world.tools, ToolKind::suction, &ToolDefinition::kind) > 0;
  const double speed =
      scene.drive + sqrt(4 * length(world.gravity) * scene.size) + (sucks ? 0.15 : 0);
  // A heavy liquid's pressure drives a light one faster.
  return speed * sqrt(densest / lightest) + sqrt(2 * tension / (lightest * world.spacing)) +
         0.1 * world.spacing / scene.tick;
}

/// The step that such speeds need, and the pressures that they take in a thick liquid.
double natural_step(const RandomScene& scene) {
  double thickest = 0, lightest = huge;
  for (const MaterialDefinition& material : scene.world.materials)
    thickest = max(thickest, material.viscosity), lightest = min(lightest, material.density);
  const double spacing = scene.world.spacing, speed = natural_speed(scene);
  return min(scene.tick, spacing / (speed + sqrt(thickest * speed / (lightest * spacing))));
}

class Judge {
 public:
  Judge(const RandomScene& scene, const Execution& execution)
      : verdict_{scene}, world_(scene.world, execution) {}

  Verdict run() {
    try {
      for (int done = 0; look() && audit() && done < audits; ++done)
        world_.advance(verdict_.scene.duration / audits, [&] { return look(); });
    } catch (const Unstable& error) {
      verdict_.violation = error.what();
    }
    const Statistics statistics = world_.statistics();
    verdict_.steps = statistics.steps + statistics.retries;
    verdict_.compression = statistics.mean_compression;
    verdict_.pinches = crossings_.pinches();
    return verdict_;
  }

 private:
  bool holds(bool condition, const std::string& otherwise) {
    if (!condition && verdict_.violation.empty())
      verdict_.violation = fmt::format("at {:.4g} s, {}", world_.time(), otherwise);
    return verdict_.violation.empty();
  }

  bool look() {
    if (verdict_.is_cut_short || !verdict_.violation.empty()) return false;
    if (world_.time() == seen_) return true;
    seen_ = world_.time();
    const Particles particles = world_.particles();
    verdict_.particles = std::max<std::uint64_t>(verdict_.particles, particles.size());
    double sum = 0;
    for (const Particle& each : particles) {
      const float speed = length(each.velocity);
      sum += length_squared(each.position) + speed + each.pressure + each.viscosity +
             each.concentration + each.clot + each.temperature;
      verdict_.speed = max(verdict_.speed, speed / natural_speed_);
    }
    if (!holds(std::isfinite(sum), "a value is not finite")) return false;
    std::vector<Pose<double>> poses(world_.definition().solids.size());
    for (std::size_t solid = 0; solid < poses.size(); ++solid)
      poses[solid] = world_.solid_pose(solid);
    books_.follow(particles, poses);
    const std::string crossing = crossings_.follow(particles, poses);
    const bool is_due = ++looks_ % 100 == 0;
    const bool moves_on =
        !is_due || world_.time() - std::exchange(lap_, world_.time()) > natural_step_;
    return holds(crossing.empty(), crossing) &&
           holds(std::ranges::all_of(world_.ledger(), balances), "the ledger does not balance") &&
           holds(verdict_.speed < most_speed, "a particle is faster than anything could make it") &&
           holds(moves_on, "the steps have dwindled") &&
           !(verdict_.is_cut_short = looks_ >= most_steps);
  }

  bool audit() {
    const double share = books_.audit();
    verdict_.energy = max(verdict_.energy, share);
    return holds(share <= 1, "energy has come from nowhere");
  }

  Verdict verdict_;
  World world_;
  Crossings crossings_{world_.definition()};
  EnergyBooks books_{verdict_.scene, world_};
  double natural_speed_ = natural_speed(verdict_.scene),
         natural_step_ = natural_step(verdict_.scene);
  double seen_ = -1, lap_ = 0;
  int looks_ = 0;
};

}  // namespace

Verdict judge(const RandomScene& scene, const Execution& execution) {
  return Judge(scene, execution).run();
}

Verdict judge_seed(std::uint64_t seed, const Execution& execution) {
  for (int attempt = 0;; ++attempt) {
    try {
      return judge(random_scene(seed, attempt), execution);
    } catch (const InputError&) {
      if (attempt == 100) throw;
    }
  }
}

}  // namespace cruor::validate
