#include "sprite.glsl"

uniform samplerBuffer marks;
uniform mat4 to_view;

flat out vec4 ball;  // centre and radius
flat out vec3 side;
flat out vec4 deposit;

void main() {
  vec4 where = texelFetch(marks, 3 * sprite_index()),
       how = texelFetch(marks, 3 * sprite_index() + 1);
  ball = vec4(vec3(to_view * vec4(where.xyz, 1.0)), where.w);
  side = mat3(to_view) * how.xyz;
  deposit = vec4(texelFetch(marks, 3 * sprite_index() + 2).rgb, how.w);
  // Off the axis, a ball's outline is wider than its radius.
  float spread = length(ball.xyz) / max(-ball.z, 0.3 * length(ball.xyz));
  gl_Position = projection * vec4(ball.xyz + vec3(spread * ball.w * sprite_corner(), 0.0), 1.0);
}
