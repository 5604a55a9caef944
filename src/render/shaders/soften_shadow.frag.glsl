// From optical depth to the light that passes, blurred as by a wide lamp. Alpha is blurred further.
#include "common.glsl"

uniform sampler2D optical_depths;

layout(location = 0) out vec4 passed;

const int taps = 6;

vec4 passed_at(vec2 offset) {
  return exp(-max(fetch_within(optical_depths, gl_FragCoord.xy + offset), 0.0));
}

void main() {
  vec2 turn = dithered_turn(gl_FragCoord.xy);
  passed = vec4(0.0);
  for (int k = 0; k < taps; ++k) {
    vec2 tap = spiral(k, taps, turn);
    passed += vec4(passed_at(2.0 * tap).rgb, passed_at(5.0 * tap).a) / float(taps);
  }
}
