#include "sprite.glsl"

uniform samplerBuffer balls;
uniform mat4 to_view;
uniform float radius;

out vec2 corner;
flat out vec3 center;
flat out vec2 label;  // the object, and the place in the palette

void main() {
  vec4 ball = texelFetch(balls, 2 * sprite_index());
  center = vec3(to_view * vec4(ball.xyz, 1.0));
  label = vec2(ball.w, texelFetch(balls, 2 * sprite_index() + 1).x);
  corner = sprite_corner();
  gl_Position = projection * vec4(center + vec3(radius * corner, 0.0), 1.0);
}
