// Back faces add their depth and front faces take theirs away, which leaves the optical depth of
// all the liquid between the lamp and the first solid. Alpha tells of dark liquid close to that solid.
#include "optics.glsl"
#include "shadow_caster.glsl"

in vec3 position;
in vec4 facing;

uniform float object, spacing;

layout(location = 0) out vec4 optical_depth;

void main() {
  float stop = solid_depth();
  float depth = (min(-position.z, stop) - shadow_range.z) * (gl_FrontFacing ? -1.0 : 1.0);
  // The two faces must agree on the coefficients, so a mixture counts as well stirred.
  vec4 coefficients = coefficients_of(object, mean_concentration(object));
  // A steep face turns light aside, which outlines even a clear liquid's shadow.
  float steepness = square(square(1.0 - abs(dot(normalize(facing.xyz), normalize(position)))));
  float gap = (stop + position.z) / spacing;
  float nearness = gap > 0.3 ? 0.8 * exp(-0.15 * gap) : 0.0;
  optical_depth = vec4(depth * (coefficients.rgb + coefficients.a) + (-position.z < stop ? 0.04 + 0.5 * steepness : 0.0),
                       nearness * (1.0 - exp(-spacing * largest(coefficients.rgb))));
}
