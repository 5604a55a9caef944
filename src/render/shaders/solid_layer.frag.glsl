in vec3 position, normal;

uniform float object;

layout(location = 0) out vec2 place;
layout(location = 1) out vec4 facing;

void main() {
  place = vec2(-position.z, object);
  facing = vec4(normalize(gl_FrontFacing ? normal : -normal), 0.0);
}
