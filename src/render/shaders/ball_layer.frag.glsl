#include "common.glsl"

in vec2 corner;
flat in vec3 center;
flat in vec2 label;

uniform sampler2D solid_places;
uniform float radius;

layout(location = 0) out vec2 place;
layout(location = 1) out vec4 normal;

void main() {
  normal = vec4(corner, sqrt(saturate(1.0 - dot(corner, corner))), label.y);
  place = vec2(-center.z - radius * normal.z, label.x);
  vec2 solid = fetch(solid_places, gl_FragCoord.xy).xy;
  if (normal.z == 0.0 || (solid.y > 0.0 && place.x > solid.x)) discard;
}
