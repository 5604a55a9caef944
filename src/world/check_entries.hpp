#pragma once

#include "world/definition.hpp"

namespace cruor {

/// Checks each value and name of a definition that already lists all its materials.
void check_entries(const WorldDefinition& world);

void check_gravity(Vec3d gravity);
void check_drive(const std::string& place, const SourceDefinition& source);
void check_flow_fits(const std::string& place, const SourceDefinition& source, double spacing);
void check_motion(const std::string& place, const std::vector<MotionKey>& motion);

/// Checks what is particular to a solid that deforms, if it does. Its shape is valid.
void check_deforming(const std::string& place, const SolidDefinition& solid);

/// Checks that the meshes of a valid sequence suit the spacing, and each other.
void check_sequence_fits(const std::string& place, const SolidDefinition& solid, double spacing);

/// Checks that valid entries suit the spacing and the domain.
void check_fit(const WorldDefinition& world, const DomainDefinition& domain);

/// In m2, as it is given.
double opening_area(const SourceDefinition& source);

/// The box around a source's opening as it is given, before any snapping.
Bounds<double> opening_bounds(const SourceDefinition& source);

}  // namespace cruor
