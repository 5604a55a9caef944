#include "view/view.hpp"

#include <fmt/core.h>

#include <utility>

#include "io/output/picture_files.hpp"
#include "io/output/whole_file.hpp"
#include "live/operable.hpp"
#include "stop_signal.hpp"
#include "view/painter.hpp"
#include "view/panel.hpp"
#include "view/window.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;

constexpr std::array<int, 2> window_size = {1280, 720};

std::string title_for(const std::string& name, const LiveStatus& status) {
  const Vitals& vitals = status.vitals;
  return fmt::format("Cruor: {}, {:.2f} s, blood loss {:.2f} mL, in the field {:.2f} mL{}", name,
                     vitals.time, vitals.blood_loss, vitals.in_field,
                     status.is_paused ? ", paused" : "");
}

/// Joins the three threads: the window's, the world's and the painter's.
class Viewer {
 public:
  Viewer(const ViewOptions& options, const Scene& scene, Window& window, Painter& painter,
         LiveWorld& live)
      : scene_(scene),
        name_(fs::path(options.scene.file).stem().string()),
        folder_(output_folder_for(options.scene, options.out)),
        window_(window),
        painter_(painter),
        live_(live),
        controls_(scene.world, painter.shot()) {
    controls_.is_paused = options.starts_paused;
    controls_.shot.quality =
        options.quality.value_or(window.draws_in_software() ? Quality::draft : Quality::fine);
  }

  void run() {
    while (!window_.is_closed() && !stop_requested && !controls_.wants_to_quit) {
      const std::vector<Keystroke> keys = window_.begin_frame();
      const LiveStatus status = live_.status();
      follow_keys(keys, scene_.world, controls_);
      follow_mouse(scene_.world, controls_);
      if (controls_.shows_panel) show_panel(scene_.world, controls_);
      command_world();
      update_picture(status.snapshot);
      show_vitals(status, pictures_.rate(), notice_);
      if (!window_.is_due()) {
        window_.skip();
        continue;
      }
      window_.draw();
      if (picture_count_ > 0 && std::exchange(controls_.wants_screenshot, false)) take_screenshot();
      window_.present();
      window_.set_title(title_for(name_, status));
    }
  }

 private:
  void command_world() {
    const bool wants_reset = std::exchange(controls_.wants_reset, false);
    if (wants_reset) {
      controls_.intent.held.reset();
      controls_.intent.kept_on.assign(scene_.world.tools.size(), false);
    }
    live_.steer(controls_.intent);
    if (wants_reset) live_.reset();
    for (; controls_.steps > 0; --controls_.steps) {
      controls_.is_paused = true;
      live_.step();
    }
    live_.set_paused(controls_.is_paused);
  }

  /// A snapshot is asked for only when it can be drawn at once, so that it is fresh.
  void update_picture(const std::shared_ptr<const Snapshot>& snapshot) {
    if (const std::optional<Picture> picture = painter_.collect()) {
      window_.set_picture(*picture);
      ++picture_count_;
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    pictures_.add(elapsed.count(), picture_count_);
    if (!painter_.is_idle()) return;
    controls_.shot.pixels = window_.pixels();
    const std::optional<SurfaceOptions> surfaces = surfaces_for(controls_.shot, scene_);
    live_.request_snapshot(surfaces);
    if (snapshot && (snapshot->has_surfaces || !surfaces)) painter_.paint(snapshot, controls_.shot);
  }

  /// A screenshot that fails is no reason to end an operation.
  void take_screenshot() {
    try {
      make_folder(folder_);
      const fs::path file = unused_name(folder_ / "screenshot.png");
      replace_file(file, colour_png(window_.read()));
      notice_ = "Saved " + file.string();
    } catch (const std::runtime_error& error) {
      notice_ = error.what();
    }
    fmt::print("{}\n", notice_);
    std::fflush(stdout);
  }

  const Scene& scene_;
  std::string name_;
  fs::path folder_;
  Window& window_;
  Painter& painter_;
  LiveWorld& live_;
  Controls controls_;
  std::string notice_;
  double picture_count_ = 0;
  Trend pictures_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

void view(const ViewOptions& options) {
  AcceptedScene accepted = accept_scene(
      operable(read_scene(options.scene.file, options.scene.edits)), options.execution);
  Window window(window_size);
  Painter painter(accepted.scene, accepted.world);
  catch_stop_signals();
  LiveOptions settings;
  settings.scene_file = options.scene.file;
  settings.edits = options.scene.edits;
  settings.execution = options.execution;
  settings.record = options.record;
  settings.starts_paused = options.starts_paused;
  settings.notify = Window::wake;
  LiveWorld live(accepted.scene, std::move(accepted.world), std::move(settings));
  std::exception_ptr failure;
  try {
    Viewer(options, accepted.scene, window, painter, live).run();
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  live.finish();
  if (failure) std::rethrow_exception(failure);

  const Vitals vitals = live.status().vitals;
  fmt::print("Simulated {:g} s. Blood loss: {:.2f} mL.\n", vitals.time, vitals.blood_loss);
  if (!options.record.empty()) {
    fmt::print("To replay it: cruor run {} --replay {}\n", options.scene.file, options.record);
  }
}

}  // namespace cruor
