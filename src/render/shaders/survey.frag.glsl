// The depth and the object at the middle of a pixel. A liquid's object is negative.
#include "common.glsl"

uniform sampler2D solid_places, liquid_places;

layout(location = 0) out vec2 survey;

vec2 nearest_at(vec2 at) {
  vec2 liquid = fetch(liquid_places, at).xy, solid = fetch(solid_places, at).xy;
  return liquid.y > 0.0 ? vec2(liquid.x, -liquid.y) : solid.y > 0.0 ? solid : vec2(0.0);
}

void main() {
  // With an even count of samples, none is at the middle, but two lie either side of it.
  vec2 middle = gl_FragCoord.xy * float(SAMPLES);
  vec2 before = nearest_at(middle - 0.25), after = nearest_at(middle + 0.25);
  bool one_surface = before.y == after.y && abs(before.x - after.x) < 0.01 * before.x;
  survey = one_surface ? 0.5 * (before + after) : before;
}
