#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

#include "commands.hpp"
#include "host/snapshot.hpp"

namespace cruor {

/// What a run has recorded. A checkpoint holds it, so that a resumed run's tables are whole.
struct Tables {
  std::string metrics, surfaces;  ///< CSV
  double step_wall_seconds = 0, output_wall_seconds = 0;
};

/// Where a run takes up its outputs.
struct Resumption {
  std::uint64_t frame = 0;  ///< the first that it records
  Tables tables;
  bool keeps_folder = false;  ///< whether the output folder has the frames before that
};

/// `heading` is that of the run's metrics. Throws InputError if the folder has the earlier outputs,
/// and the scene has changed too much to add to them.
Resumption plan_resumption(const Snapshot& snapshot, const Scene& scene, const std::string& heading,
                           const std::filesystem::path& folder);

/// Keeps a run's checkpoint up to date, if it has one.
class Checkpoints {
 public:
  /// Throws InputError if the file could not be written, or is something else.
  Checkpoints(const RunOptions& options, double time);

  bool is_wanted() const { return !file_.empty(); }
  bool is_due(double time) const;
  void write(Snapshot snapshot, Tables tables, double time);

 private:
  using Clock = std::chrono::steady_clock;

  std::filesystem::path file_;
  std::optional<double> interval_;  ///< simulated s
  double last_time_;
  Clock::time_point last_write_ = Clock::now();
};

}  // namespace cruor
