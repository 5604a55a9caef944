#include <fmt/core.h>

#include "commands.hpp"
#include "live/replay.hpp"
#include "measure/pass_times.hpp"
#include "platform.hpp"
#include "progress_bar.hpp"
#include "recorder.hpp"
#include "stop_signal.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;

/// Steps a scene from frame to frame, and records each.
void simulate(const Scene& scene, World& world, std::optional<Replay>& replay, Recorder& recorder,
              Outcome& outcome) {
  ProgressBar bar(scene.duration);
  const auto keep_going = [&] {
    bar.update(world);
    return !stop_requested;
  };
  const auto advance_to = [&](double time) {
    return replay ? replay->advance_to(world, time, keep_going)
                  : world.advance(time - world.time(), keep_going);
  };
  // A duration that is a whole number of frames may round to either side of the last.
  const double slack = 1e-12 * scene.duration;
  for (std::uint64_t frame = 0;; ++frame) {
    const double time = static_cast<double>(frame) / scene.frame_rate;
    if (const double end = min(time, scene.duration); end - world.time() > slack) {
      outcome.step_wall_seconds +=
          seconds_for([&] { outcome.interrupted = !keep_going() || !advance_to(end); });
      if (outcome.interrupted) return;
    }
    if (time <= scene.duration + slack) {
      outcome.output_wall_seconds +=
          seconds_for([&] { recorder.record(frame, time, outcome.step_wall_seconds); });
    }
    if (time >= scene.duration - slack) return;
  }
}

void print_result(const AcceptedScene& accepted, WriteList list, const Outcome& outcome,
                  const fs::path& out) {
  const World& world = accepted.world;
  fmt::print("Simulated {:g} s in {} steps and {:.3g} s, ending with {} particles.\n", world.time(),
             world.statistics().steps, outcome.step_wall_seconds, world.statistics().particles);
  fmt::print("{} took {:.3g} s. Output: {}\n",
             list.needs_pictures() ? "Pictures and files" : "Files", outcome.output_wall_seconds,
             out.string());
  if (list.movie) {
    const double speed = playback_rate(accepted.scene.frame_rate) / accepted.scene.frame_rate;
    fmt::print("  {}{}\n", (out / "movie.mp4").string(),
               speed == 1 ? "" : fmt::format(" (at {:.3g} times real speed)", speed));
  }
  if (list.report) fmt::print("  {}\n", (out / "report.html").string());
}

}  // namespace

void run(const RunOptions& options) {
  const WriteList list = parse_write_list(options.write);
  std::optional<Replay> replay;
  if (!options.replay.empty())
    replay.emplace(options.replay, options.scene.file, options.scene.edits);
  AcceptedScene accepted = replay ? accept_scene(replay->scene(), options.execution)
                                  : accept_scene(options.scene, options.execution);
  if (list.movie) require_ffmpeg();
  std::optional<Studio> studio;
  if (list.needs_pictures()) {
    studio.emplace(accepted.world, accepted.scene.look, accepted.scene.duration);
  }

  catch_stop_signals();
  const fs::path name = fs::path(options.scene.file).stem();
  const fs::path out = output_folder_for(options.scene, options.out);
  const FolderLock lock(out);
  const OutputFolder folder(out, options.scene.file);
  folder.write("scene.json", write_scene(accepted.scene, out));

  Recorder recorder(accepted, list, studio ? &*studio : nullptr, folder);
  Outcome outcome;
  attempt(outcome, [&] { simulate(accepted.scene, accepted.world, replay, recorder, outcome); });
  recorder.finish(name.string(), outcome);
  if (outcome.interrupted || !outcome.error.empty()) {
    throw std::runtime_error(fmt::format("stopped at {:g} of {:g} s: {}", accepted.world.time(),
                                         accepted.scene.duration,
                                         outcome.error.empty() ? "interrupted" : outcome.error));
  }
  print_result(accepted, list, outcome, out);
  if (replay) fmt::print("{}\n", replay->verdict(accepted.world));
}

}  // namespace cruor
