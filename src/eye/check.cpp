#include "eye/check.hpp"

#include <fmt/core.h>

#include <set>

#include "eye/anatomy.hpp"
#include "eye/cavity.hpp"
#include "eye/posture.hpp"
#include "world/check.hpp"
#include "world/misfit_mesh.hpp"

namespace cruor {
namespace {

constexpr double mm = 1e-3;
constexpr Range clock_hours{0, 12, "o'clock"};

/// Eyes are measured in millimetres, so the error is too.
void check_length(const std::string& place, double value, double low, double high) {
  if (value >= low && value <= high) return;
  const std::string cause = fmt::format("must be from {:.3g} to {:.3g} mm, but is {:g} mm",
                                        low / mm, high / mm, value / mm);
  if (value * mm >= low && value * mm <= high) throw AbsurdValue(place, cause, "mm");
  throw InputError(place, cause);
}

void check_buckle(const EyeDefinition& eye, const Buckle& buckle) {
  if (eye.cavity) throw InputError("eye.buckle", "cannot be put on a cavity of your own");
  check_length("eye.buckle.width", buckle.width, 2 * mm, 10 * mm);
  // A steeper one would overhang, as the centre of the eye sees it.
  check_length("eye.buckle.height", buckle.height, 0.1 * mm, min(buckle.width / 2, 3 * mm));
  if (buckle.distance) {
    check_length("eye.buckle.distance", *buckle.distance, buckle.width,
                 generated_retina_length(eye) + 2.5 * mm - buckle.width / 2);
  }
}

void check_own_cavity(const EyeDefinition& eye, const Shape& shape) {
  if (std::holds_alternative<Plane>(shape)) throw InputError("eye.cavity", "a plane is not closed");
  check_shape("eye.cavity", shape);
  const Vec3d size = bounds_of(shape).size();
  const MisfitMesh::Fit fit{largest(size), 8 * mm, 60 * mm};
  if (!fit.holds() || -largest(-size) < fit.least) {
    const std::string fact =
        fmt::format("is {:.3g} by {:.3g} by {:.3g} mm, and an eye is 8 to 60 mm across",
                    size.x / mm, size.y / mm, size.z / mm);
    if (std::holds_alternative<Mesh>(shape) && !fit.holds())
      throw MisfitMesh("eye.cavity.mesh", fact, fit);
    throw InputError("eye.cavity", fact);
  }
  if (size.z <= eye.axial_length - ora_depth) {
    throw InputError("eye.axial_length",
                     fmt::format("puts the ora serrata in front of the cavity, which is {:.3g} mm "
                                 "long on z",
                                 size.z / mm));
  }
}

void check_movements(const EyeDefinition& eye) {
  check_count("eye.posture", eye.posture.size(), max_entries);
  for (std::size_t k = 0; k < eye.posture.size(); ++k) {
    const std::string place = indexed("eye.posture", k);
    check_range(place + ".time", eye.posture[k].time, {0, max_time, "s"});
    check_direction(place + ".down", eye.posture[k].down);
    if (k > 0 && eye.posture[k].time <= eye.posture[k - 1].time)
      throw InputError(place + ".time", "must be later than the key before");
  }
  check_count("eye.saccades", eye.saccades.size(), max_entries);
  double free_from = 0;
  for (std::size_t k = 0; k < eye.saccades.size(); ++k) {
    const std::string place = indexed("eye.saccades", k);
    const Saccade& saccade = eye.saccades[k];
    check_range(place + ".start", saccade.start, {0, max_time, "s"});
    check_positive(place + ".angle", saccade.angle * 180 / pi, {0, 90, "deg"});
    check_range(place + ".toward", saccade.toward, clock_hours);
    check_range(place + ".duration", duration_of(saccade), {0.01, 10, "s", "ms"});
    if (saccade.start < free_from - 1e-9) {
      throw InputError(place + ".start",
                       fmt::format("is before the last saccade ends, at {:.4g} s", free_from));
    }
    free_from = saccade.start + duration_of(saccade);
  }
}

void check_vents(const EyeDefinition& eye) {
  check_count("eye.vents", eye.vents.size(), 16);
  for (std::size_t k = 0; k < eye.vents.size(); ++k) {
    const std::string place = indexed("eye.vents", k);
    const Vent& vent = eye.vents[k];
    check_point(place + ".position", vent.position);
    check_length(place + ".bore", vent.bore, 0.05 * mm, 3 * mm);
    check_length(place + ".length", vent.length, 0.1 * mm, 500 * mm);
    check_range(place + ".pressure", vent.pressure.value_or(0), {0, 16000, "Pa", "mmHg"});
  }
}

void check_breaks(const EyeDefinition& eye, const Cavity& cavity) {
  check_count("eye.breaks", eye.breaks.size(), 64);
  std::set<std::string> names;
  for (std::size_t k = 0; k < eye.breaks.size(); ++k) {
    const std::string place = indexed("eye.breaks", k);
    const RetinalBreak& tear = eye.breaks[k];
    check_name(place + ".name", tear.name);
    if (!names.insert(tear.name).second)
      throw InputError(place + ".name", in_quotes(tear.name) + " names another break too");
    check_range(place + ".clock", tear.clock, clock_hours);
    check_length(place + ".diameter", tear.diameter, 0, 20 * mm);
    check_length(place + ".distance", tear.distance, 0, 50 * mm);
    if (const double ora = cavity.meridian(tear.clock).retina_length(); tear.distance > ora) {
      throw InputError(place + ".distance",
                       fmt::format("is {:g} mm, but the retina ends at the ora serrata, {:.2f} mm "
                                   "from the posterior pole",
                                   tear.distance / mm, ora / mm));
    }
  }
}

}  // namespace

void check_eye(const EyeDefinition& eye) {
  check_length("eye.axial_length", eye.axial_length, 18 * mm, 36 * mm);
  if (eye.buckle) check_buckle(eye, *eye.buckle);
  if (eye.cavity) check_own_cavity(eye, *eye.cavity);
  check_range("eye.fill", eye.fill, {0, 1, "", "%"});
  if (eye.agent == eye.liquid) throw InputError("eye.agent", "is the eye's own liquid");
  check_range("eye.pressure_law.pressure", eye.pressure_law.pressure, {400, 13000, "Pa", "mmHg"});
  check_range("eye.pressure_law.rigidity", 1e-9 * eye.pressure_law.rigidity, {0.001, 0.2, "/uL"});
  check_range("eye.pressure_law.stall", eye.pressure_law.stall,
              {1.2 * eye.pressure_law.pressure, 1e5, "Pa", "mmHg"});
  check_vents(eye);
  check_movements(eye);
  check_breaks(eye, Cavity(eye));
}

}  // namespace cruor
