#pragma once

#include <string>

#include "world/input_error.hpp"

namespace cruor {

/// A mesh whose size makes no sense. Its cause names the unit that would make it fit.
class MisfitMesh : public InputError {
 public:
  /// In metres: how wide the mesh is, and how wide it could sensibly be.
  struct Fit {
    double width, least, most;

    bool holds() const { return width >= least && width <= most; }
  };

  /// `unit` is the length in metres that the file's 1 was taken for.
  MisfitMesh(const std::string& place, const std::string& fact, const Fit& fit, double unit = 1);

  /// The same error, for a mesh whose file was read in this unit.
  MisfitMesh read_in(double unit) const { return {place(), fact_, fit_, unit}; }

 private:
  std::string fact_;
  Fit fit_;
};

}  // namespace cruor
