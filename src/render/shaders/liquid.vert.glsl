#include "view.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in float vertex_concentration;
layout(location = 3) in float vertex_clot;

uniform mat4 to_view;

out vec3 position;
out vec4 facing;  // the normal, and the concentration
out float clot;

void main() {
  position = vec3(to_view * vec4(vertex_position, 1.0));
  facing = vec4(mat3(to_view) * vertex_normal, vertex_concentration);
  clot = vertex_clot;
  gl_Position = projection * vec4(position, 1.0);
}
