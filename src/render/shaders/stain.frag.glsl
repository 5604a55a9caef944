// Adds a mark to the samples of its solid that lie within its ball, on its side.
#include "common.glsl"
#include "view.glsl"

flat in vec4 ball;
flat in vec3 side;
flat in vec4 deposit;

uniform sampler2D places, normals;
uniform float object;
uniform vec2 coarseness;  // samples to a texel of the output

layout(location = 0) out vec4 stain;

void main() {
  vec2 at = floor(gl_FragCoord.xy * coarseness) + 0.5, place = fetch(places, at).xy;
  vec3 offset = (position_at(at, place.x) - ball.xyz) / ball.w;
  bool marked = place.y == object && dot(fetch(normals, at).xyz, side) > -0.2;
  stain = marked ? square(saturate(1.0 - dot(offset, offset))) * deposit : vec4(0.0);
}
