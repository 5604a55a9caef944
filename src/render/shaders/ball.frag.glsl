#include "lighting.glsl"
#include "view.glsl"

uniform sampler2D places, normals, shades;
uniform samplerBuffer palette;

layout(location = 0) out vec4 light;

void main() {
  vec3 position = position_at(gl_FragCoord.xy, fetch(places, gl_FragCoord.xy).x);
  vec4 normal = fetch(normals, gl_FragCoord.xy), shade = fetch(shades, gl_FragCoord.xy);
  vec3 falling = 1.5 * room_irradiance(normal.xyz), sheen = vec3(0.0);
  for (int k = 0; k < LAMPS; ++k) {
    Ray ray = ray_to(lamps[k], position);
    falling += unshaded(shade, k) * falling_light(ray, normal.xyz, vec3(0.2));
    sheen += unshaded(shade, k) * rough_highlight(ray, normal.xyz, normalize(-position), 0.2);
  }
  light = vec4(
      (texelFetch(palette, int(normal.w)).rgb * falling + 0.04 * sheen) * (0.3 + 0.7 * shade.a),
      1.0);
}
