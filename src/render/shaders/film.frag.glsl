// What the wet film behind running liquid adds: glints on its banks, and the light that it
// scatters.
#include "lighting.glsl"
#include "smear.glsl"
#include "view.glsl"

uniform sampler2D films, solid_places, normals, shades;
uniform float spacing;
uniform vec3 deep_color;

layout(location = 0) out vec4 added;

float height_at(vec2 at) { return film_height(textureLod(films, at / view_size, 0.0).a); }

void main() {
  vec2 at = gl_FragCoord.xy;
  vec3 position = position_at(at, fetch(solid_places, at).x), sight = normalize(position);
  vec4 shade = fetch(shades, at);

  float stride = max(0.9 * spacing / (-position.z * sample_angle), 2.0);
  vec2 slope = vec2(height_at(at + vec2(stride, 0.0)) - height_at(at - vec2(stride, 0.0)),
                    height_at(at + vec2(0.0, stride)) - height_at(at - vec2(0.0, stride)));
  vec3 normal = normalize(fetch(normals, at).xyz - vec3(0.8 * slope, 0.0));
  vec3 mirrored = reflect(sight, normal), reflection = room_radiance(mirrored, 0.012) * shade.a;
  vec3 falling = room_irradiance(normal) * shade.a;
  for (int k = 0; k < LAMPS; ++k) {
    Ray ray = ray_to(lamps[k], position);
    reflection += unshaded(shade, k) * lamp_radiance(lamps[k], ray, mirrored, 0.012);
    falling += unshaded(shade, k) * falling_light(ray, normal, vec3(0.5));
  }
  // A diluted film, which absorbs little, scatters little too.
  vec4 film = textureLod(films, at / view_size, 0.0);
  float height = film_height(film.a), strength = saturate(3.0 * largest(film.rgb) / film.a);
  added = vec4(
      smoothstep(0.02, 0.25, height) * fresnel(max(dot(normal, -sight), 0.3), 1.37) * reflection +
          0.7 * height * strength * deep_color * falling,
      0.0);
}
