#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/output/output_folder.hpp"
#include "surface/surface_mesh.hpp"
#include "world/world.hpp"

namespace cruor {

/// The vtk/ folder: frames of liquid, solids and surfaces, and the index that ParaView opens.
class VtkSeries {
 public:
  /// Keeps what the folder's index lists from before a time.
  void resume(const OutputFolder& folder, double time);

  void add_frame(const OutputFolder& folder, std::uint64_t number, double time, const World& world,
                 std::span<const Particle> particles, std::span<const SurfaceMesh> surfaces);

  /// Lists the frames so far in vtk/run.pvd.
  void write_index(const OutputFolder& folder) const;

 private:
  struct Part {
    std::string name;
    std::string file;
  };
  struct Frame {
    double time;
    std::vector<Part> parts;  ///< the liquid, then each solid, then each surface
  };

  std::vector<Frame> frames_;
  std::vector<Pose<double>> poses_;  ///< of each solid in the last frame that this wrote
};

}  // namespace cruor
