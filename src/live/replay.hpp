#pragma once

#include <filesystem>
#include <functional>

#include "io/scene/scene.hpp"
#include "live/recording.hpp"

namespace cruor {

/// Gives a world the commands of a recording, in the same ticks as the viewer took.
class Replay {
 public:
  /// Reads the recording, and its scene: with the recorded edits and duration, and then `edits`.
  /// Throws InputError if either is unusable, or they do not belong together.
  Replay(const std::filesystem::path& file, const std::filesystem::path& scene_file,
         const std::vector<std::string>& edits);

  const Scene& scene() const { return scene_; }

  /// As World::advance, for a world made from `scene()`. Only the last call may end within a tick.
  bool advance_to(World& world, double time, const std::function<bool()>& keep_going = {});

  /// A sentence on whether the recorded state was reached. Throws if it should have been, but the
  /// bits differ.
  std::string verdict(const World& world) const;

 private:
  void read_own_scene(const std::filesystem::path& scene_file,
                      const std::vector<std::string>& edits);
  void check_fit(const std::filesystem::path& scene_file) const;

  std::filesystem::path file_;
  Recording recording_;
  Scene scene_;
  std::uint64_t tick_ = 0;
  std::size_t obeyed_ = 0;
  std::string hash_reached_;  ///< after the recording's last tick
};

}  // namespace cruor
