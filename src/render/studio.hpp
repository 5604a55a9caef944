#pragma once

#include <memory>
#include <string>
#include <vector>

#include "render/look.hpp"
#include "render/moment.hpp"
#include "render/picture.hpp"
#include "render/viewpoint.hpp"
#include "surface/surface_mesh.hpp"
#include "world/world.hpp"

namespace cruor {

class Stains;

/// Films one run of a world, with no display. It is used from one thread at a time.
class Studio {
 public:
  /// `world` is at time 0. A camera that is not placed frames what happens up to `duration`.
  /// Throws InputError, with the remedy, if there is no OpenGL 4.1 or the look is unusable.
  Studio(const World& world, const Look& look, double duration);

  /// The same for the world of some stains, which the caller lays before each picture.
  Studio(std::shared_ptr<Stains> stains, const Look& look, double duration);

  Studio(Studio&&) noexcept;
  Studio& operator=(Studio&&) noexcept;
  ~Studio();

  /// A picture from each camera, in order. Call it for each frame in turn, as stains accumulate.
  std::vector<Picture> shoot(World& world, const SurfaceOptions& options = {});

  /// The same, with surfaces that are already made. Without their attributes, liquids that mix
  /// look like the first of them.
  std::vector<Picture> shoot(const World& world, const std::vector<SurfaceMesh>& surfaces);

  /// The same for any state of that world, such as one that was saved.
  std::vector<Picture> shoot(const Moment& moment);

  /// Where the first camera stands, before any motion. Its own lamps go with it if it is moved.
  Viewpoint viewpoint() const;
  void move_camera(const Viewpoint& viewpoint);

  /// Gives the first camera other settings, which the caller has checked, and keeps its viewpoint.
  /// For speed, it may keep only the first lamp's shadows, in a map that is a quarter as wide.
  void refit_camera(const CameraDefinition& camera, bool has_rough_shadows);

  /// Forgets the stains, for a run that starts again.
  void wipe();

  /// Goes on with the world of other such stains. The cameras stay where they are, or are dropped
  /// until there is another look.
  void restage(std::shared_ptr<Stains> stains, bool keeps_cameras = true);

  /// Places other cameras and lights.
  void set_look(const Look& look, double duration);

  std::vector<std::string> camera_names() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace cruor
