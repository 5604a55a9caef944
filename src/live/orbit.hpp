#pragma once

#include "render/viewpoint.hpp"

// A camera in the user's hand. Places in the picture are measured from its middle, rightwards and
// upwards, in halves of its height.
namespace cruor {

struct Ray {
  Vec3d origin, direction;  ///< the direction is a unit vector
};

Ray ray_through(const Viewpoint& eye, double x, double y);

/// Circles the target as if the scene were dragged. It stops short of looking along `up`.
Viewpoint orbited(Viewpoint eye, double x, double y);

/// What is at the target's distance follows the drag.
Viewpoint panned(Viewpoint eye, double x, double y);

/// Moves to `distance` from the target.
Viewpoint dollied(Viewpoint eye, double distance);

}  // namespace cruor
