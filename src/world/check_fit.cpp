#include <fmt/core.h>

#include <algorithm>

#include "world/check.hpp"
#include "world/check_entries.hpp"

namespace cruor {
namespace {

constexpr double max_opening = 1e6;  // in spacing^2

/// Twice the support radius, so that no particle meets two images of another.
constexpr double min_period = 4;

void check_periods(const DomainDefinition& domain, double spacing) {
  for (int axis = 0; axis < 3; ++axis) {
    const double period = (domain.max[axis] - domain.min[axis]) / spacing;
    if (domain.periodic[axis] && period < min_period * (1 - 1e-9)) {
      throw InputError("domain.periodic",
                       fmt::format("{} is {:.3g} spacings long; a periodic axis needs {}",
                                   "xyz"[axis], period, min_period));
    }
  }
}

/// The box around the part of a shape that is in the domain, or a larger one.
Bounds<double> bounds_within(const Shape& shape, const Bounds<double>& domain) {
  const auto* plane = std::get_if<Plane>(&shape);
  if (plane == nullptr) return bounds_of(shape).clipped(domain);
  const double reach = 0.5 * dot(abs(plane->normal), domain.size());
  return dot(plane->normal, domain.center() - plane->point) < reach ? domain : Bounds<double>{};
}

void check_fluid(const std::string& place, const FluidDefinition& fluid,
                 const Bounds<double>& domain) {
  if (const auto* mesh = std::get_if<Mesh>(&fluid.shape);
      mesh != nullptr && largest(-bounds_of(*mesh).size()) >= 0) {
    throw InputError(place + ".shape", "is flat, so it holds no liquid");
  }
  const Vec3d size = bounds_within(fluid.shape, domain).size();
  if (largest(-size) >= 0) throw InputError(place + ".shape", "lies wholly outside the domain");
  // The world measures the true room; this catches a wrong unit.
  if (const double room = size.x * size.y * size.z; fluid.volume.value_or(0) > 10 * room) {
    throw AbsurdValue(place + ".volume",
                      fmt::format("is {:g} mL, but the shape holds at most {:.3g} mL",
                                  1e6 * fluid.volume.value_or(0), 1e6 * room),
                      "mL");
  }
}

void check_near_carrier(const std::string& place, const Bounds<double>& opening,
                        const SolidDefinition& solid, double spacing) {
  if (std::holds_alternative<Plane>(solid.shape)) return;
  const Bounds<double> bounds = bounds_of(solid.shape);
  const double distance = sqrt(bounds.distance_squared(opening.center()));
  if (distance > max(10 * largest(bounds.size()), 1000 * spacing)) {
    throw AbsurdValue(
        place, fmt::format("is {:.3g} m away from {}", distance, in_quotes(solid.name)), "mm");
  }
}

void check_source(const std::string& place, const SourceDefinition& source,
                  const WorldDefinition& world, const Bounds<double>& domain) {
  const std::string where = place + (source.position ? ".position" : ".path");
  const Bounds<double> opening = opening_bounds(source);
  const auto carrier = std::ranges::find(world.solids, source.on, &SolidDefinition::name);
  if (carrier != world.solids.end()) check_near_carrier(where, opening, *carrier, world.spacing);
  if (opening.clipped(domain).empty()) throw InputError(where, "lies wholly outside the domain");

  const double area = opening_area(source);
  if (area == 0) throw InputError(where, "has no length");
  if (area > max_opening * square(world.spacing)) {
    throw InputError(source.position ? place + ".diameter" : where,
                     fmt::format("the opening is {:.3g} square spacings; the limit is {:g}",
                                 area / square(world.spacing), max_opening));
  }
  check_flow_fits(place, source, world.spacing);
}

}  // namespace

void check_flow_fits(const std::string& place, const SourceDefinition& source, double spacing) {
  if (const double speed =
          source.flow_rate.value_or(0) / max(opening_area(source), square(spacing));
      speed > max_speed) {
    throw AbsurdValue(place + ".flow_rate",
                      fmt::format("{:g} m3/s would leave the opening at {:.3g} m/s; the limit is "
                                  "{:g} m/s",
                                  source.flow_rate.value_or(0), speed, max_speed),
                      "mL/min");
  }
}

double opening_area(const SourceDefinition& source) {
  const double width = source.diameter.value_or(0);
  double area = source.position ? pi / 4 * square(width) : 0;
  for (std::size_t k = 1; k < source.path.size(); ++k)
    area += width * length(source.path[k] - source.path[k - 1]);
  return area;
}

Bounds<double> opening_bounds(const SourceDefinition& source) {
  Bounds<double> bounds;
  if (source.position) bounds.include(*source.position);
  for (const Vec3d& point : source.path) bounds.include(point);
  return bounds.grown(source.diameter.value_or(0) / 2);
}

void check_fit(const WorldDefinition& world, const DomainDefinition& domain) {
  check_periods(domain, world.spacing);
  const Bounds<double> box{domain.min, domain.max};
  for (std::size_t k = 0; k < world.solids.size(); ++k) {
    if (world.solids[k].of_tool || world.solids[k].of_tissue) continue;
    check_scale(indexed("solids", k) + ".shape", world.solids[k].shape, world.spacing, true);
    check_sequence_fits(indexed("solids", k), world.solids[k], world.spacing);
  }
  for (std::size_t k = 0; k < world.tissues.size(); ++k) {
    check_scale(indexed("tissues", k) + ".shape", world.tissues[k].shape, world.spacing, true);
    if (bounds_within(world.tissues[k].shape, box).empty())
      throw InputError(indexed("tissues", k) + ".shape", "lies wholly outside the domain");
  }
  for (std::size_t k = 0; k < world.fluids.size(); ++k) {
    check_scale(indexed("fluids", k) + ".shape", world.fluids[k].shape, world.spacing, true);
    check_fluid(indexed("fluids", k), world.fluids[k], box);
  }
  for (std::size_t k = 0; k < world.sources.size(); ++k) {
    if (world.sources[k].of_tool || world.sources[k].of_tissue) continue;
    check_source(indexed("sources", k), world.sources[k], world, box);
  }
  for (std::size_t k = 0; k < world.drains.size(); ++k) {
    check_scale(indexed("drains", k) + ".shape", world.drains[k].shape, world.spacing, false);
  }
  for (std::size_t k = 0; k < world.probes.size(); ++k) {
    if (const std::optional<Shape>& shape = world.probes[k].shape) {
      check_scale(indexed("probes", k) + ".shape", *shape, world.spacing, false);
    }
  }
}

}  // namespace cruor
