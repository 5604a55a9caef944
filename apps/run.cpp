#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <sstream>

#include "commands.hpp"
#include "io/output/particle_ply.hpp"
#include "io/output/summary.hpp"
#include "io/output/vtk_series.hpp"
#include "platform.hpp"
#include "progress_bar.hpp"

namespace cruor {
namespace {

using Clock = std::chrono::steady_clock;

/// How often the files that cover all frames are brought up to date, in case the run is killed.
constexpr std::chrono::seconds save_interval{5};

// A signal may arrive on any thread.
std::atomic<bool> stop_requested = false;

void request_stop(int /*signal*/) { stop_requested = true; }

struct FrameFiles {
  bool particles = false;
  bool vtk = false;
};

FrameFiles parse_write_list(const std::string& list) {
  FrameFiles files;
  if (list == "none") return files;
  std::istringstream items(list + ',');
  for (std::string item; std::getline(items >> std::ws, item, ',');) {
    if (item == "particles") {
      files.particles = true;
    } else if (item == "vtk") {
      files.vtk = true;
    } else if (item == "surface" || item == "frames" || item == "movie" || item == "report") {
      throw InputError("--write", fmt::format("\"{}\" is not supported in this version", item));
    } else {
      throw InputError("--write", fmt::format("\"{}\" does not belong in the list; give none "
                                              "alone, or any of particles,vtk",
                                              item));
    }
  }
  return files;
}

/// Steps a scene from frame to frame, and records it.
class Run {
 public:
  Run(AcceptedScene& accepted, FrameFiles files, const OutputFolder& folder)
      : scene_(accepted.scene),
        world_(accepted.world),
        metrics_(accepted.metrics),
        files_(files),
        folder_(folder) {}

  /// Whatever goes wrong, each closing file is still tried, and the first error is kept.
  Outcome to_the_end() {
    attempt([&] { outcome_.interrupted = !simulate(); });
    attempt([&] { folder_.write("metrics.csv", metrics_.csv()); });
    attempt([&] { vtk_.write_index(folder_); });
    attempt([&] { folder_.write("summary.json", summary_json(world_, outcome_)); });
    return outcome_;
  }

 private:
  template <class Action>
  void attempt(Action action) {
    try {
      action();
    } catch (const std::exception& error) {
      if (outcome_.error.empty()) outcome_.error = error.what();
    }
  }

  bool simulate() {
    ProgressBar bar(scene_.duration);
    // A duration that is a whole number of frames may round to either side of the last.
    const double slack = 1e-12 * scene_.duration;
    for (std::uint64_t frame = 0;; ++frame) {
      const double time = static_cast<double>(frame) / scene_.frame_rate;
      const double interval = min(time, scene_.duration) - world_.time();
      if (interval > slack && !advance(interval, bar)) return false;
      if (time <= scene_.duration + slack) record(frame, time);
      if (time >= scene_.duration - slack) return true;
    }
  }

  bool advance(double interval, ProgressBar& bar) {
    const auto keep_going = [&] {
      bar.update(world_);
      return !stop_requested;
    };
    const Clock::time_point start = Clock::now();
    const bool arrived = keep_going() && world_.advance(interval, keep_going);
    outcome_.step_wall_seconds += std::chrono::duration<double>(Clock::now() - start).count();
    return arrived;
  }

  void record(std::uint64_t frame, double time) {
    metrics_.add_row(time, world_.ledger(), world_.take_readings());
    if (files_.particles || files_.vtk) {
      const std::vector<Particle> particles = world_.particles();
      if (files_.particles) {
        folder_.write(fmt::format("particles/{:05}.ply", frame), particle_ply(particles));
      }
      if (files_.vtk) vtk_.add_frame(folder_, time, world_, particles, {});
    }
    if (Clock::now() > last_save_ + save_interval) {
      folder_.write("metrics.csv", metrics_.csv());
      vtk_.write_index(folder_);
      last_save_ = Clock::now();
    }
  }

  const Scene& scene_;
  World& world_;
  Metrics& metrics_;
  FrameFiles files_;
  const OutputFolder& folder_;
  VtkSeries vtk_;
  Outcome outcome_;
  Clock::time_point last_save_ = Clock::now();
};

}  // namespace

void run(const RunOptions& options) {
  namespace fs = std::filesystem;
  const FrameFiles files = parse_write_list(options.write);
  AcceptedScene accepted = accept_scene(options.scene, options.execution);

  std::signal(SIGINT, request_stop);
  std::signal(SIGTERM, request_stop);
  const fs::path out =
      options.out.empty() ? "out" / fs::path(options.scene.file).stem() : fs::path(options.out);
  const FolderLock lock(out);
  const OutputFolder folder(out, options.scene.file);
  folder.write("scene.json", write_scene(accepted.scene, out));

  const Outcome outcome = Run(accepted, files, folder).to_the_end();
  const World& world = accepted.world;
  if (outcome.interrupted || !outcome.error.empty()) {
    throw std::runtime_error(fmt::format("stopped at {:g} of {:g} s: {}", world.time(),
                                         accepted.scene.duration,
                                         outcome.error.empty() ? "interrupted" : outcome.error));
  }
  fmt::print("Simulated {:g} s in {} steps and {:.3g} s, ending with {} particles. Output: {}\n",
             world.time(), world.statistics().steps, outcome.step_wall_seconds,
             world.statistics().particles, out.string());
}

}  // namespace cruor
