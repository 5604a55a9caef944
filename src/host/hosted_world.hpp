#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "host/snapshot.hpp"
#include "io/scene/scene_changes.hpp"
#include "render/picture.hpp"
#include "render/stain_mark.hpp"
#include "world/world.hpp"

namespace cruor {

class Studio;

/// What cloudy liquids have left, in the order of the solids, and on each as it was defined.
struct StainMarks {
  std::vector<StainMark> lasting;
  std::vector<StainMark> film;  ///< which drains within seconds; a mark's weight is its wetness
};

/// A world with its scene and its pictures: what every language binds. It is used from one thread
/// at a time. A change that throws InputError has changed nothing.
class HostedWorld {
 public:
  explicit HostedWorld(const Scene& scene, const Execution& execution = {});

  /// Goes on from a snapshot, after `edits` of the form PATH=VALUE to its scene.
  HostedWorld(const Snapshot& snapshot, const std::vector<std::string>& edits,
              const Execution& execution = {});

  /// The same in any scene that differs from the snapshot's as edits may.
  HostedWorld(const Snapshot& snapshot, const Scene& scene, const Execution& execution);

  HostedWorld(HostedWorld&&) noexcept;
  HostedWorld& operator=(HostedWorld&&) noexcept;
  ~HostedWorld();

  /// For reading, and for poses, meshes, rates, activations and liquid. Step and edit through this
  /// class. The reference lasts as long as this does.
  World& world();
  const World& world() const;

  /// As it is now, with all that has been added, removed and set.
  Scene scene() const;

  /// As `World::advance`.
  bool advance(double interval, const std::function<bool()>& keep_going = {});

  /// Goes on to the next of the scene's frames, or to its duration if that comes first, exactly as
  /// `cruor run` does. Past its duration, it goes on by whole frames.
  bool advance_frame(const std::function<bool()>& keep_going = {});

  /// Goes on frame by frame to a time, and gives the bits of a `cruor run` of that duration.
  bool run_to(double time, const std::function<bool()>& keep_going = {});

  /// Lets `change` alter the scene, which is given without the solids and sources that completion
  /// adds. Fluids that it appends are poured, and not kept in the scene.
  void edit(const std::function<void(Scene&)>& change);

  void add(const SceneText& part);                  ///< such as {"tools": [...]}
  void set(const std::vector<std::string>& edits);  ///< each of the form PATH=VALUE

  /// The solid, source, drain, probe, tool, tissue, camera or light of that name. One that carries
  /// a source, a camera or a light is refused.
  void remove(const std::string& name);

  Snapshot snapshot() const;

  /// Becomes the world of a snapshot, on the threads and back end that it has. Haptic channels go
  /// on with the solids of their names.
  void restore(const Snapshot& snapshot, const std::vector<std::string>& edits = {});

  /// A picture from each camera. Throws InputError, with the remedy, if there is no OpenGL 4.1.
  std::vector<Picture> render();
  std::vector<std::string> camera_names() const;

  /// What `render` uses. The reference lasts until the world next moves or changes.
  Studio& studio();

  /// From the first call of this or of `render` on, each `advance` ends by laying stains.
  StainMarks stains();

 private:
  void change_to(Scene next, const Scene& now);

  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace cruor
