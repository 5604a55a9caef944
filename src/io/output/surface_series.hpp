#pragma once

#include <span>
#include <string>

#include "io/output/output_folder.hpp"
#include "surface/surface_mesh.hpp"
#include "world/definition.hpp"

namespace cruor {

/// A surface goes by the name of its first material.
const std::string& name_of(const SurfaceMesh& surface, const WorldDefinition& definition);

/// Writes one frame of the surface/ folder.
void write_surfaces(const OutputFolder& folder, std::uint64_t frame,
                    std::span<const SurfaceMesh> surfaces, const WorldDefinition& definition);

/// The text of surfaces.csv, which grows by a row a frame.
class SurfaceMetrics {
 public:
  explicit SurfaceMetrics(std::string so_far = {}) : csv_(std::move(so_far)) {}

  void add_row(double time, std::span<const SurfaceMesh> surfaces,
               const WorldDefinition& definition);

  const std::string& csv() const { return csv_; }

 private:
  std::string csv_;
};

}  // namespace cruor
