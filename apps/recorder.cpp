#include "recorder.hpp"

#include <fmt/core.h>

#include "host/frames.hpp"
#include "io/output/particle_ply.hpp"
#include "io/output/picture_files.hpp"

namespace cruor {
namespace {

/// How often the files that cover all frames are brought up to date, in case the run is killed.
constexpr std::chrono::seconds save_interval{5};

/// A camera's name has been checked to be a plain file name.
void write_pictures(const OutputFolder& folder, std::uint64_t frame,
                    const std::vector<Picture>& pictures, const std::vector<std::string>& cameras) {
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const Picture& picture = pictures[i];
    const std::string stem = fmt::format("frames/{}_{:05}", cameras[i], frame);
    folder.write(i == 0 ? fmt::format("frames/{:05}.png", frame) : stem + ".png",
                 colour_png(picture));
    if (!picture.depth.empty()) folder.write(stem + "_depth.pfm", depth_pfm(picture));
    if (!picture.mask.empty()) folder.write(stem + "_mask.png", mask_png(picture));
  }
}

}  // namespace

Recorder::Recorder(const Scene& scene, HostedWorld& hosted, Metrics metrics, WriteList list,
                   const OutputFolder& folder, const Resumption& resumption)
    : scene_(scene),
      hosted_(hosted),
      metrics_(std::move(metrics)),
      list_(list),
      folder_(folder),
      first_frame_(resumption.frame),
      keeps_folder_(resumption.keeps_folder),
      surface_metrics_(resumption.tables.surfaces),
      movie_(folder, scene_.frame_rate),
      history_(world_.definition()) {
  if (!resumption.tables.metrics.empty()) metrics_.resume(resumption.tables.metrics);
  vtk_.resume(folder, time_of_frame(first_frame_, scene.frame_rate));
}

std::string Recorder::name_of(const std::string& movie_or_report) const {
  if (!keeps_folder_) return movie_or_report;
  return fmt::format("resumed/{:05}{}", first_frame_,
                     std::filesystem::path(movie_or_report).extension().string());
}

void Recorder::record(std::uint64_t frame, double time, double step_wall_seconds) {
  Sample sample{time, step_wall_seconds, world_.statistics(), world_.ledger(),
                world_.take_readings()};
  metrics_.add_row(time, sample.ledger, sample.readings);
  has_frames_ = true;
  eye_ = sample.readings.eye;
  blockages_ = sample.readings.blockages;

  std::vector<Particle> particles;
  if (list_.particles || list_.vtk) particles = world_.particles();
  if (list_.particles) {
    folder_.write(fmt::format("particles/{:05}.ply", frame), particle_ply(particles));
  }
  std::vector<SurfaceMesh> surfaces;
  if (list_.needs_surfaces()) surfaces = record_surfaces(frame, time);
  if (list_.report) history_.add(std::move(sample), surfaces);
  if (list_.vtk) {
    vtk_.add_frame(folder_, frame, time, world_, particles,
                   list_.surface ? std::span(surfaces) : std::span<SurfaceMesh>());
  }
  if (list_.needs_pictures())
    record_pictures(frame, time, hosted_.studio().shoot(world_, surfaces));

  if (Clock::now() > last_save_ + save_interval) save_tables({});
}

Tables Recorder::save_tables(const Outcome& outcome) {
  write_tables();
  vtk_.write_index(folder_);
  last_save_ = Clock::now();
  return {metrics_.csv(), surface_metrics_.csv(), outcome.step_wall_seconds,
          outcome.output_wall_seconds};
}

std::vector<SurfaceMesh> Recorder::record_surfaces(std::uint64_t frame, double time) {
  SurfaceOptions options = scene_.surface;
  options.attributes = list_.vtk || list_.needs_pictures();
  std::vector<SurfaceMesh> surfaces = world_.surfaces(options);
  if (list_.surface || list_.report) surface_metrics_.add_row(time, surfaces, world_.definition());
  if (list_.surface) write_surfaces(folder_, frame, surfaces, world_.definition());
  return surfaces;
}

void Recorder::record_pictures(std::uint64_t frame, double time,
                               const std::vector<Picture>& pictures) {
  if (list_.report) key_frames_.add(time, pictures.front());
  if (list_.frames) write_pictures(folder_, frame, pictures, hosted_.camera_names());
  if (list_.movie) movie_.add(pictures.front());
}

void Recorder::write_tables() const {
  folder_.write("metrics.csv", metrics_.csv());
  if (!surface_metrics_.csv().empty()) folder_.write("surfaces.csv", surface_metrics_.csv());
}

void Recorder::finish(const std::string& title, Outcome& outcome) {
  outcome.eye = eye_;
  outcome.blockages = blockages_;
  attempt(outcome, [&] { write_tables(); });
  attempt(outcome, [&] { vtk_.write_index(folder_); });
  attempt(outcome, [&] { movie_.finish(name_of("movie.mp4")); });
  attempt(outcome, [&] {
    if (!list_.report || (first_frame_ > 0 && !has_frames_)) return;
    folder_.write(name_of("report.html"),
                  report_html({title, scene_, world_, outcome, history_, key_frames_}));
  });
  attempt(outcome, [&] { folder_.write("summary.json", summary_json(world_, outcome)); });
}

}  // namespace cruor
