#include "checkpoint.hpp"

#include <fstream>

#include "host/frames.hpp"
#include "io/output/whole_file.hpp"
#include "io/scene/quantity.hpp"
#include "world/check.hpp"
#include "world/saved_state.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;

void exchange(const Archive& archive, Tables& tables) {
  archive["run"]
      .value("metrics", tables.metrics)
      .value("surfaces", tables.surfaces)
      .value("step_wall_seconds", tables.step_wall_seconds)
      .value("output_wall_seconds", tables.output_wall_seconds);
}

bool starts_with(const fs::path& file, std::string_view text) {
  std::string start(text.size(), '\0');
  return std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)) &&
         start == text;
}

}  // namespace

Resumption plan_resumption(const Snapshot& snapshot, const Scene& scene, const std::string& heading,
                           const fs::path& folder) {
  const double time = time_of(snapshot);
  Resumption plan{frame_after(time, scene.frame_rate)};
  exchange(Archive::reading(snapshot.state->arrays), plan.tables);
  plan.keeps_folder =
      !plan.tables.metrics.empty() && starts_with(folder / "metrics.csv", plan.tables.metrics);
  if (plan.tables.metrics.starts_with(heading) && scene.frame_rate == snapshot.scene.frame_rate)
    return plan;
  if (plan.keeps_folder) {
    throw InputError(folder.string(),
                     "holds the run so far, but the frame rate or the columns of metrics.csv have "
                     "changed; choose another folder with --out");
  }
  plan.tables.metrics = plan.tables.surfaces = {};
  if (has_come(time, time_of_frame(plan.frame - 1, scene.frame_rate))) --plan.frame;
  return plan;
}

Checkpoints::Checkpoints(const RunOptions& options, double time)
    : file_(options.checkpoint), last_time_(time) {
  if (!options.checkpoint_every.empty()) {
    try {
      interval_ = parse_quantity(options.checkpoint_every, kinds::time);
      check_positive("", *interval_, {0, max_time, "s"});
    } catch (const InputError& error) {
      throw InputError("--checkpoint-every", error.cause());
    }
  }
  if (!is_wanted()) return;
  if (fs::exists(file_) && !starts_with(file_, snapshot_magic))
    throw InputError(file_.string(), "is not a snapshot, and a checkpoint would overwrite it");
  const fs::path folder = fs::absolute(file_).parent_path();
  make_folder(folder);
  require_writable(folder);
}

bool Checkpoints::is_due(double time) const {
  if (!is_wanted()) return false;
  return interval_ ? has_come(last_time_ + *interval_, time)
                   : Clock::now() > last_write_ + std::chrono::minutes(1);
}

void Checkpoints::write(Snapshot snapshot, Tables tables, double time) {
  auto state = std::make_shared<SavedState>(*snapshot.state);
  exchange(Archive::writing(state->arrays), tables);
  snapshot.state = std::move(state);
  write_snapshot(file_, snapshot);
  last_time_ = time;
  last_write_ = Clock::now();
}

}  // namespace cruor
