// Where a ray leaves the liquid that it entered.
#include "common.glsl"

in vec3 position;
in vec4 facing;

uniform sampler2D places;
uniform float object, spacing;

layout(location = 0) out vec4 exit;

void main() {
  vec2 entry = fetch(places, gl_FragCoord.xy).xy;
  if (entry.y != object || -position.z < entry.x - 0.01 * spacing) discard;
  exit = vec4(-position.z, facing.w, normalize(facing.xyz).xy);
}
