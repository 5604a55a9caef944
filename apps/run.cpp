#include <fmt/core.h>

#include <cstdio>

#include "commands.hpp"
#include "host/frames.hpp"
#include "live/replay.hpp"
#include "measure/pass_times.hpp"
#include "platform.hpp"
#include "progress_bar.hpp"
#include "recorder.hpp"
#include "stop_signal.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;

/// Steps a scene from frame to frame, and records each. `after_frame` is called once it has been.
void simulate(const Scene& scene, World& world, std::optional<Replay>& replay, Recorder& recorder,
              Outcome& outcome, const std::function<void()>& after_frame) {
  ProgressBar bar(scene.duration);
  const auto keep_going = [&] {
    bar.update(world);
    return !stop_requested;
  };
  const auto advance_to = [&](double time) {
    return replay ? replay->advance_to(world, time, keep_going)
                  : world.advance_to(time, keep_going);
  };
  for (std::uint64_t frame = recorder.first_frame();; ++frame) {
    const double time = time_of_frame(frame, scene.frame_rate);
    if (const double end = min(time, scene.duration); !has_come(end, world.time())) {
      outcome.step_wall_seconds +=
          seconds_for([&] { outcome.interrupted = !keep_going() || !advance_to(end); });
      if (outcome.interrupted) return;
    }
    if (has_come(time, scene.duration)) {
      outcome.output_wall_seconds +=
          seconds_for([&] { recorder.record(frame, time, outcome.step_wall_seconds); });
    }
    if (has_come(scene.duration, time)) return;
    after_frame();
  }
}

Scene scene_to_run(const SceneOptions& options, const std::optional<Snapshot>& snapshot) {
  if (!snapshot && options.file.empty())
    throw InputError("run", "needs a scene file, or a checkpoint to --resume");
  if (!snapshot) return read_scene(options.file, options.edits);
  Scene scene = options.file.empty() ? edit_scene(snapshot->scene, options.edits)
                                     : read_scene(options.file, options.edits);
  if (!has_come(time_of(*snapshot), scene.duration)) {
    throw InputError("duration",
                     fmt::format("is {:g} s, but the checkpoint is at {:g} s; give a "
                                 "later one, as in --set duration={:g}s",
                                 scene.duration, time_of(*snapshot), 2 * time_of(*snapshot)));
  }
  return scene;
}

void print_result(const Scene& scene, const World& world, WriteList list, const Outcome& outcome,
                  const Recorder& recorder, const fs::path& out) {
  fmt::print("Simulated {:g} s in {} steps and {:.3g} s, ending with {} particles.\n", world.time(),
             world.statistics().steps, outcome.step_wall_seconds, world.statistics().particles);
  fmt::print("{} took {:.3g} s. Output: {}\n",
             list.needs_pictures() ? "Pictures and files" : "Files", outcome.output_wall_seconds,
             out.string());
  if (!recorder.has_frames()) return;
  if (list.movie) {
    const double speed = playback_rate(scene.frame_rate) / scene.frame_rate;
    fmt::print("  {}{}\n", (out / recorder.name_of("movie.mp4")).string(),
               speed == 1 ? "" : fmt::format(" (at {:.3g} times real speed)", speed));
  }
  if (list.report) fmt::print("  {}\n", (out / recorder.name_of("report.html")).string());
}

}  // namespace

void run(const RunOptions& options) {
  const WriteList list = parse_write_list(options.write);
  std::optional<Replay> replay;
  if (!options.replay.empty())
    replay.emplace(options.replay, options.scene.file, options.scene.edits);
  std::optional<Snapshot> snapshot;
  if (!options.resume.empty()) snapshot = read_snapshot(options.resume);
  const Scene scene = replay ? replay->scene() : scene_to_run(options.scene, snapshot);
  const SceneOptions named{name_of(scene)};
  const fs::path out = output_folder_for(named, options.out);

  Execution execution = options.execution;
  execution.warn = [](const std::string& message) {
    const char* const over_the_bar = stderr_is_terminal() ? "\r\x1b[K" : "";
    std::fputs(fmt::format("{}warning: {}\n", over_the_bar, message).c_str(), stderr);
  };
  HostedWorld hosted =
      snapshot ? HostedWorld(*snapshot, scene, execution) : HostedWorld(scene, execution);
  World& world = hosted.world();
  Metrics metrics = metrics_of(scene, world.definition());
  const Resumption resumption =
      snapshot ? plan_resumption(*snapshot, scene, metrics.csv(), out) : Resumption{};
  snapshot.reset();
  if (list.movie) require_ffmpeg();
  if (list.needs_pictures()) hosted.studio();
  Checkpoints checkpoints(options, world.time());

  catch_stop_signals();
  const FolderLock lock(out);
  const OutputFolder folder(out, options.scene.file, {},
                            resumption.keeps_folder ? resumption.frame : 0);
  folder.write("scene.json", write_scene(scene, out));

  Recorder recorder(scene, hosted, std::move(metrics), list, folder, resumption);
  Outcome outcome{.step_wall_seconds = resumption.tables.step_wall_seconds,
                  .output_wall_seconds = resumption.tables.output_wall_seconds};
  const auto write_checkpoint = [&] {
    checkpoints.write(hosted.snapshot(), recorder.save_tables(outcome), world.time());
  };
  attempt(outcome, [&] {
    simulate(scene, world, replay, recorder, outcome, [&] {
      if (checkpoints.is_due(world.time())) write_checkpoint();
    });
    if (checkpoints.is_wanted()) write_checkpoint();
  });
  recorder.finish(fs::path(named.file).stem().string(), outcome);
  if (outcome.interrupted || !outcome.error.empty()) {
    throw std::runtime_error(fmt::format("stopped at {:g} of {:g} s: {}", world.time(),
                                         scene.duration,
                                         outcome.error.empty() ? "interrupted" : outcome.error));
  }
  print_result(scene, world, list, outcome, recorder, out);
  if (replay) fmt::print("{}\n", replay->verdict(world));
}

}  // namespace cruor
