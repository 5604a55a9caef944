#include "shadow_caster.glsl"

in vec2 corner;
flat in vec3 center;

uniform float radius;

layout(location = 0) out vec4 optical_depth;

void main() {
  float gap = (solid_depth() + center.z) / radius;
  optical_depth =
      dot(corner, corner) < 1.0 && gap > 0.0 ? vec4(vec3(1.5), exp(-0.1 * gap)) : vec4(0.0);
}
