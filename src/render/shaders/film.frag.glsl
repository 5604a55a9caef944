// The wet film behind running liquid: darker than the stain, and smooth, with glints on its banks.
#include "lighting.glsl"
#include "view.glsl"

uniform sampler2D films, solid_places, liquid_places, normals, shades, keys;
uniform float spacing;

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

const float deepest = 4.0;  // in lasting stains

// From 0 to 1, for the sum of the marks' weights.
float height_of(float wetness) { return smoothstep(0.0, 1.0, wetness / (wetness + 4.0)); }
float height_at(vec2 at) { return height_of(textureLod(films, at / view_size, 0.0).a); }

void main() {
  vec2 at = gl_FragCoord.xy;
  if (fetch(films, at / view_size * vec2(textureSize(films, 0))).a < 0.05) discard;
  vec2 place = fetch(solid_places, at).xy;
  vec4 film = textureLod(films, at / view_size, 0.0), shade = fetch(shades, at);
  float height = place.y > 0.0 ? height_of(film.a * (1.0 + 0.4 * fetch(keys, at).a)) : 0.0;

  vec3 position = position_at(at, place.x), sight = normalize(position);
  float stride = max(0.8 * spacing / (place.x * sample_angle), 2.0);
  vec2 slope = vec2(height_at(at + vec2(stride, 0.0)) - height_at(at - vec2(stride, 0.0)),
                    height_at(at + vec2(0.0, stride)) - height_at(at - vec2(0.0, stride)));
  vec3 normal = normalize(fetch(normals, at).xyz - vec3(0.55 * slope, 0.0));
  vec3 mirrored = reflect(sight, normal), reflection = room_radiance(mirrored, 0.04) * shade.a;
  for (int k = 0; k < LAMPS; ++k) {
    reflection += unshaded(shade, k) * lamp_radiance(lamps[k], ray_to(lamps[k], position), mirrored, 0.02);
  }
  float glossy = fetch(liquid_places, at).x > 0.0 ? 0.0 : smoothstep(0.15, 0.45, height);
  passed = vec4(exp(-2.0 * deepest * height * film.rgb / max(film.a, 0.01)), 1.0);
  added = vec4(glossy * fresnel(max(dot(normal, -sight), 0.2), 1.37) * reflection, 0.0);
}
