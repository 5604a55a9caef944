// Where a ray next enters a liquid, in front of the solids.
#include "common.glsl"

in vec3 position;
in vec4 facing;
in float clot;

uniform sampler2D solid_places, nearer_places;
uniform float object, spacing;

layout(location = 0) out vec2 place;
layout(location = 1) out vec4 normal;
layout(location = 2) out float clotted;

void main() {
  place = vec2(-position.z, object);
  normal = vec4(normalize(facing.xyz), facing.w);
  clotted = clot;
  vec2 solid = fetch(solid_places, gl_FragCoord.xy).xy;
  if (solid.y > 0.0 && place.x > solid.x) discard;
#if PEELING
  float nearer = fetch(nearer_places, gl_FragCoord.xy).x;
  if (nearer == 0.0 || place.x < nearer + 0.01 * spacing) discard;
#endif
}
