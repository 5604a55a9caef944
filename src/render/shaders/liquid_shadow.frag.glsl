// Back faces add their depth and front faces take theirs away, which leaves the optical depth of
// all the liquid between the lamp and the first solid. Alpha tells of dark liquid close to that
// solid.
#include "optics.glsl"
#include "shadow_caster.glsl"

in vec3 position;
in vec4 facing;

uniform float object, spacing;

layout(location = 0) out vec4 optical_depth;

vec3 extinction_at(float concentration) {
  vec4 coefficients = coefficients_of(object, concentration);
  return coefficients.rgb + coefficients.a;
}

void main() {
  float depth = -position.z, stop = solid_depth(), gap = max(stop - depth, 0.0) / spacing;
  // For depths to cancel, the two faces must agree on the coefficients. So a mixture counts as well
  // stirred, but for the part that lies close to the solid.
  vec3 stirred = extinction_at(mean_concentration(object)), local = extinction_at(facing.w);
  vec3 absorbed =
      (min(depth, stop) - shadow_range.z) * stirred - min(gap, 20.0) * spacing * (local - stirred);
  // A steep face turns light aside, which outlines even a clear liquid's shadow.
  float steepness = square(square(1.0 - abs(dot(normalize(facing.xyz), normalize(position)))));
  float turned = gap > 0.0 ? 0.04 + 0.5 * steepness : 0.0;
  float nearness = gap > 0.3 ? 0.8 * exp(-0.15 * gap) : 0.0;
  optical_depth = vec4((gl_FrontFacing ? -absorbed : absorbed) + turned,
                       nearness * (1.0 - exp(-spacing * largest(local))));
}
