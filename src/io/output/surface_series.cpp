#include "io/output/surface_series.hpp"

#include <fmt/core.h>

#include "io/output/csv.hpp"
#include "io/output/ledger_entries.hpp"
#include "io/output/surface_files.hpp"

namespace cruor {

const std::string& name_of(const SurfaceMesh& surface, const WorldDefinition& definition) {
  return definition.materials[surface.materials.front()].name;
}

void write_surfaces(const OutputFolder& folder, std::uint64_t frame,
                    std::span<const SurfaceMesh> surfaces, const WorldDefinition& definition) {
  for (const SurfaceMesh& surface : surfaces) {
    // A material's name has no slash. A leading dot would hide the file, from the next run too.
    const std::string& name = name_of(surface, definition);
    const char* escape = name.find_first_of(".%") == 0 ? "%" : "";
    folder.write(fmt::format("surface/{}{}_{:05}.ply", escape, name, frame), surface_ply(surface));
  }
}

void SurfaceMetrics::add_row(double time, std::span<const SurfaceMesh> surfaces,
                             const WorldDefinition& definition) {
  if (csv_.empty()) {
    csv_ = "time_s";
    for (const SurfaceMesh& surface : surfaces) {
      const std::string& name = name_of(surface, definition);
      csv_ += fmt::format(",{},{}", text_field(name + "_area_m2"), text_field(name + "_volume_ml"));
    }
    csv_ += '\n';
  }
  csv_ += fmt::format("{}", time);
  for (const SurfaceMesh& surface : surfaces) {
    csv_ += fmt::format(",{:.7g},{:.7g}", surface.area(), millilitres_per_m3 * surface.volume());
  }
  csv_ += '\n';
}

}  // namespace cruor
