#pragma once

#include <chrono>
#include <optional>

#include "checkpoint.hpp"
#include "host/hosted_world.hpp"
#include "io/output/surface_series.hpp"
#include "io/output/vtk_series.hpp"
#include "io/report/report.hpp"
#include "movie.hpp"
#include "render/studio.hpp"
#include "write_list.hpp"

namespace cruor {

/// Does `action`, and notes in `outcome` the first error of a run.
template <class Action>
void attempt(Outcome& outcome, Action action) {
  try {
    action();
  } catch (const std::exception& error) {
    if (outcome.error.empty()) outcome.error = error.what();
  }
}

/// Turns the frames of a run into the files that were asked for.
class Recorder {
 public:
  /// The scene, the world and the folder must outlive it.
  Recorder(const Scene& scene, HostedWorld& hosted, Metrics metrics, WriteList list,
           const OutputFolder& folder, const Resumption& resumption);

  std::uint64_t first_frame() const { return first_frame_; }
  bool has_frames() const { return has_frames_; }

  /// The movie and the report of a resumed run cover only its own frames, and so replace no others.
  std::string name_of(const std::string& movie_or_report) const;

  void record(std::uint64_t frame, double time, double step_wall_seconds);

  /// Brings the files that cover all frames up to date.
  Tables save_tables(const Outcome& outcome);

  /// Tries each file that covers the whole run, whatever has gone wrong or goes wrong.
  void finish(const std::string& title, Outcome& outcome);

 private:
  using Clock = std::chrono::steady_clock;

  std::vector<SurfaceMesh> record_surfaces(std::uint64_t frame, double time);
  void record_pictures(std::uint64_t frame, double time, const std::vector<Picture>& pictures);
  void write_tables() const;

  const Scene& scene_;
  HostedWorld& hosted_;
  World& world_ = hosted_.world();
  Metrics metrics_;
  WriteList list_;
  const OutputFolder& folder_;
  std::uint64_t first_frame_;
  bool keeps_folder_, has_frames_ = false;

  SurfaceMetrics surface_metrics_;
  VtkSeries vtk_;
  Movie movie_;
  History history_;
  KeyFrames key_frames_;
  std::optional<EyeReadings> eye_;   ///< at the last frame
  std::vector<Blockage> blockages_;  ///< the same
  Clock::time_point last_save_ = Clock::now();
};

}  // namespace cruor
