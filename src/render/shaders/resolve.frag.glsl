// Averages the samples of a pixel. Alpha is the radius of its blur, in pixels.
#include "common.glsl"

uniform sampler2D image, solid_places, liquid_places;
uniform float gain, focus;
uniform float far_blur;  // the radius for a point at infinity

layout(location = 0) out vec4 negative;

float nearness_at(vec2 at) {
  float liquid = fetch(liquid_places, at).x, solid = fetch(solid_places, at).x;
  return liquid > 0.0 ? 1.0 / liquid : solid > 0.0 ? 1.0 / solid : 0.0;
}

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
  // On an outline the nearer thing counts, so that the blur behind it does not eat into it.
  vec2 last = first + float(SAMPLES - 1);
  negative.a = far_blur * abs(1.0 - focus * max(nearness_at(first), nearness_at(last)));
#endif
}
