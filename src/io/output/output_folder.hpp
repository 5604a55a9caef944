#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "io/output/whole_file.hpp"

namespace cruor {

/// The names that a command claims in its folder; by default, those of a simulation.
struct OutputNames {
  std::string manifest = ".cruor-manifest";
  std::vector<std::string> files{"scene.json",   "summary.json", "metrics.csv",
                                 "surfaces.csv", "movie.mp4",    "report.html"};
  std::vector<std::string> folders{"particles", "surface", "vtk", "frames", "resumed"};
};

/// The folder of one run. A manifest in it holds the size and checksum of all that the run wrote,
/// so that the next run can tell those files from anyone else's.
class OutputFolder {
 public:
  /// Removes what an earlier run left in `directory`, which must exist. Throws InputError, having
  /// changed nothing, if it cannot be written, or if an output's name is taken by `scene_file` or
  /// by a file that no run wrote. A resumed run gives its first frame: the files of those before it
  /// stay, and so do the files that are not of a frame, until they are written again.
  OutputFolder(std::filesystem::path directory, const std::filesystem::path& scene_file,
               const OutputNames& claimed = {}, std::uint64_t first_frame = 0);

  const std::filesystem::path& directory() const { return directory_; }

  /// Gives `name`, such as "vtk/run.pvd", these contents in one step. Throws std::system_error.
  void write(const std::string& name, std::string_view contents) const;

  /// A place for one file that another program writes bit by bit, until `adopt` names it.
  PartialFile stream() const;
  void adopt(const PartialFile& file, const std::string& name) const;

 private:
  void publish(const PartialFile& file, const std::string& name, const std::string& line) const;

  std::filesystem::path directory_;
  std::filesystem::path manifest_;
};

}  // namespace cruor
