// Averages the samples of a pixel. Alpha is the radius of its blur, in pixels.
#include "common.glsl"

uniform sampler2D image, solid_places, liquid_places;
uniform float gain, focus;
uniform float far_blur;  // the radius for a point at infinity

layout(location = 0) out vec4 negative;

void main() {
  vec2 first = floor(gl_FragCoord.xy) * float(SAMPLES);
  vec4 sum = vec4(0.0);
  for (int k = 0; k < SAMPLES * SAMPLES; ++k) {
    // Bright samples count for less, or the edges of highlights would still be jagged (Karis 2014).
    vec3 light = clamp(gain * fetch(image, first + vec2(k % SAMPLES, k / SAMPLES)).rgb, 0.0, 50.0);
    sum += vec4(light, 1.0) / (1.0 + 0.5 * largest(light));
  }
  negative = vec4(sum.rgb / sum.a, 0.0);
#if BLUR
  float depth = fetch(liquid_places, first).x;
  if (depth == 0.0) depth = fetch(solid_places, first).x;
  negative.a = far_blur * (depth > 0.0 ? abs(1.0 - focus / depth) : 1.0);
#endif
}
