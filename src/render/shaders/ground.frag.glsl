// The solids as they are now: their kept light, under the stains and the shadows of liquids.
#include "common.glsl"
#include "smear.glsl"
#include "tone.glsl"
#include "view.glsl"

uniform sampler2D solid_places, liquid_places, fills, keys, glosses, stains, burns, films, liquid_shadow;
uniform mat4 to_shadow;
uniform vec3 background;  // as it is to be shown
uniform float background_gain;

layout(location = 0) out vec4 light;

const float deepest_film = 5.5;  // in lasting stains

void main() {
  vec2 at = gl_FragCoord.xy, place = fetch(solid_places, at).xy;
  vec4 fill = fetch(fills, at), key = fetch(keys, at), gloss = fetch(glosses, at);
  bool is_under_liquid = fetch(liquid_places, at).x > 0.0;

#if LIQUID_SHADOW
  vec4 clip = to_shadow * vec4(position_at(at, place.x), 1.0);
  vec2 within = clip.xy / max(clip.w, 1e-20);
  vec4 passed = mix(texture(liquid_shadow, 0.5 + 0.5 * within), vec4(1.0),
                    smoothstep(0.9, 1.0, max(abs(within.x), abs(within.y))));
  // The map holds only for what the lamp itself reaches.
  passed = mix(vec4(1.0), passed, fill.a);
  key.rgb *= passed.rgb;
  gloss *= 0.3 + 0.7 * passed.g;
  // Liquid that is close by also hides some of the room.
  fill.rgb *= 1.0 - (1.0 - passed.a) * vec3(0.4, 0.75, 0.75);
#endif
  vec3 diffuse = fill.rgb + key.rgb;

  float blanched = 0.0;
#if BURNS
  vec4 burn = fetch(burns, at);
  float degree = burn.r / max(burn.a, 1.0) * (1.0 + 0.3 * key.a);
  blanched = smoothstep(0.04, 0.4, degree);
  // Tissue absorbs little red, so that channel stands for the light that falls on it.
  vec3 cooked = mix(vec3(1.2, 1.0, 0.78), vec3(0.5, 0.22, 0.07), smoothstep(0.45, 0.7, degree));
  cooked = mix(cooked, vec3(0.045, 0.03, 0.025), smoothstep(0.65, 0.92, degree));
  diffuse = mix(diffuse, diffuse.r * cooked, blanched);
  gloss *= 1.0 - 0.8 * blanched;
#endif

#if STAINS
  vec4 stain = fetch(stains, at);
  float weight = stain.a * max(1.0 + 1.1 * key.a, 0.1);
  float cover = smoothstep(0.17, 0.45, weight);
  // A film is uneven, and thickest at its rim, where it dries first.
  float rim = 1.0 - smoothstep(0.4, 0.9, weight);
  float thickness = (1.0 - 0.85 * blanched) * cover * max(0.75 + 0.55 * rim + 0.5 * key.a, 0.15);
  vec4 film = textureLod(films, at / view_size, 0.0);
  float height = place.y > 0.0 ? film_height(film.a * (1.0 + 0.4 * key.a)) : 0.0;
  diffuse *= through_film(thickness * stain.rgb / max(stain.a, 0.05) +
                          deepest_film * height * film.rgb / max(film.a, 0.01));
  gloss.rgb = mix(gloss.rgb, vec3(gloss.a), 0.5 * cover) * (1.0 - smoothstep(0.02, 0.25, height));
  // The depth marks where the film has glints of its own to add.
  gl_FragDepth = height > 0.02 && !is_under_liquid ? 0.0 : 1.0;
#endif

  // Under liquid there is no surface against air to reflect.
  diffuse += is_under_liquid ? vec3(0.0) : gloss.rgb;
  vec3 distant = background_gain * untoned(background);
  light = vec4(place.y > 0.0   ? diffuse
               : place.x > 0.0 ? mix(diffuse, distant, -key.a)
                               : distant,
               1.0);
}
