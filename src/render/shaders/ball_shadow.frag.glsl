#include "shadow_caster.glsl"

in vec2 corner;
flat in vec3 center;

layout(location = 0) out vec4 optical_depth;

void main() { optical_depth = vec4(dot(corner, corner) < 1.0 && -center.z < solid_depth() ? 1.5 : 0.0); }
