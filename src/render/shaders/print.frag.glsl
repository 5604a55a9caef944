// Depth of field and glare, then tone mapping.
#include "common.glsl"
#include "tone.glsl"

uniform sampler2D negative, glare;

layout(location = 0) out vec4 print;

const int taps = 20;
const float widest_blur = 0.02;  // as a share of the picture's height

void main() {
  vec4 own = fetch(negative, gl_FragCoord.xy), sum = vec4(own.rgb, 1.0);
#if BLUR
  float radius = min(own.a, widest_blur * float(textureSize(negative, 0).y));
  vec2 turn = dithered_turn(gl_FragCoord.xy);
  for (int k = 0; k < taps; ++k) {
    vec2 offset = radius * spiral(k, taps, turn);
    vec4 other = fetch_within(negative, gl_FragCoord.xy + offset);
    // A pixel lends its light only as far as its own blur reaches, so sharp things have no halo.
    sum += vec4(other.rgb, 1.0) * saturate(1.0 + other.a - length(offset));
  }
#endif
  vec3 light = sum.rgb / sum.a +
               textureLod(glare, gl_FragCoord.xy / vec2(textureSize(negative, 0)), 0.0).rgb;
  // A sensor's channels bleed into each other as they fill, so strong highlights turn white.
  light += 0.25 * max(largest(light) - 3.0, 0.0);
  print = vec4(to_srgb(toned(light)) + 0.9 * (dither(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
