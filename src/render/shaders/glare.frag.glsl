// The lens spreads a little of each highlight. This picture is smaller than the negative.
#include "common.glsl"

uniform sampler2D negative;
uniform vec2 size;

layout(location = 0) out vec4 glare;

const int taps = 24;
const float reach = 0.018;  // as a share of the picture's height

void main() {
  vec3 sum = vec3(0.0);
  for (int k = 0; k < taps; ++k) {
    vec2 tap = spiral(k, taps, vec2(1.0, 0.0));
    vec2 at = (gl_FragCoord.xy + reach * size.y * length(tap) * tap) / size;
    sum += clamp(textureLod(negative, at, 0.0).rgb - 1.0, 0.0, 3.0) * (1.0 - dot(tap, tap));
  }
  glare = vec4(0.12 * sum / float(taps), 0.0);
}
