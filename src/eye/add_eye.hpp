#pragma once

#include <string>
#include <vector>

#include "eye/definition.hpp"
#include "world/definition.hpp"

namespace cruor {

/// The agents that need no entry among the materials.
std::vector<std::string> agent_names();

/// Checks an eye, and adds it to a world as ordinary materials, interfaces, solids and fluids. The
/// agent starts with a level face, on the side to which it floats or sinks. The world's gravity
/// keeps its size, and is turned to the eye's first posture. Throws InputError.
/// Completing a definition does this for its `eye`; only then are postures and flows followed.
void add_eye(const EyeDefinition& eye, WorldDefinition& world);

/// Gives a world the room's gravity, as it is in the eye's frame at the start.
void turn_gravity(const EyeDefinition& eye, Vec3d in_room, WorldDefinition& world);

}  // namespace cruor
