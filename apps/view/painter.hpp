#pragma once

#include <future>
#include <thread>

#include "render/studio.hpp"
#include "view/controls.hpp"

namespace cruor {

/// The surfaces that a shot draws, if any.
std::optional<SurfaceOptions> surfaces_for(const Shot& shot, const Scene& scene);

/// Draws one picture at a time, on a thread and in a context of its own. So the window answers at
/// once, however long a picture takes.
class Painter {
 public:
  /// Throws InputError as a Studio does.
  Painter(const Scene& scene, const World& world);
  Painter(const Painter&) = delete;
  ~Painter();

  /// The last that was painted; at first, that of the scene's first camera.
  const Shot& shot() const { return shot_; }

  bool is_idle() const { return !picture_.valid(); }

  /// Starts a picture, unless it is busy or the last one was the same. It wakes the window when
  /// done.
  void paint(const std::shared_ptr<const Snapshot>& snapshot, const Shot& shot);

  /// The picture that was started, once it is ready. Throws what drawing it threw.
  std::optional<Picture> collect();

 private:
  Picture draw(bool has_new_settings, bool is_new_take);

  CameraDefinition first_;
  std::optional<Studio> studio_;
  std::shared_ptr<const Snapshot> snapshot_;
  Shot shot_;
  std::future<Picture> picture_;
  std::jthread thread_;
};

}  // namespace cruor
