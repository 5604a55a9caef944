#include "world/misfit_mesh.hpp"

#include <fmt/core.h>

namespace cruor {
namespace {

/// In the order in which anatomy usually comes.
constexpr struct {
  const char *name, *symbol;
  double metres;
} usual_units[] = {{"millimetres", "mm", 1e-3},
                   {"metres", "m", 1},
                   {"centimetres", "cm", 1e-2},
                   {"micrometres", "um", 1e-6}};

std::string advice(const MisfitMesh::Fit& fit, double unit) {
  for (const auto& [name, symbol, metres] : usual_units) {
    const MisfitMesh::Fit other{fit.width / unit * metres, fit.least, fit.most};
    if (!other.holds()) continue;
    return fmt::format(R"(if the file is in {}, give "unit": "{}", which makes it {:.4g} mm)", name,
                       symbol, 1e3 * other.width);
  }
  return "no usual unit makes it fit, so check its size";
}

}  // namespace

MisfitMesh::MisfitMesh(const std::string& place, const std::string& fact, const Fit& fit,
                       double unit)
    : InputError(place, fact + "; " + advice(fit, unit)), fact_(fact), fit_(fit) {}

}  // namespace cruor
