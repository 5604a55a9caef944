#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/output/metrics.hpp"
#include "io/scene/scene.hpp"
#include "world/world.hpp"

// A command returns if it succeeds. It throws InputError for bad input, and any other exception
// for any other failure.
namespace cruor {

struct SceneOptions {
  std::string file;
  std::vector<std::string> edits;
};

struct RunOptions {
  SceneOptions scene;
  std::string out;  ///< empty means out/<scene stem>
  std::string write = "movie,report";
  std::string replay;  ///< a recording of the viewer's, if any
  std::string checkpoint, checkpoint_every, resume;
  Execution execution;
};

/// `out`, or by default out/<scene stem>.
inline std::filesystem::path output_folder_for(const SceneOptions& scene, const std::string& out) {
  return out.empty() ? "out" / std::filesystem::path(scene.file).stem()
                     : std::filesystem::path(out);
}

/// A scene that has passed every check, with its world at time 0.
struct AcceptedScene {
  Scene scene;
  World world;
};

/// Throws InputError, with the place in the scene, if two columns would have the same name.
Metrics metrics_of(const Scene& scene, const WorldDefinition& world);

AcceptedScene accept_scene(const Scene& scene, const Execution& execution);

void check(const SceneOptions& options);
void run(const RunOptions& options);

}  // namespace cruor
