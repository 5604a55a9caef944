// Shades one stretch of a ray inside one liquid, over all that lies behind it.
#include "lighting.glsl"
#include "optics.glsl"
#include "view.glsl"

uniform sampler2D places, normals, clots, exits, shades, solid_places, behind;
uniform sampler2D nearer_places, nearer_exits, farther_places;
uniform float spacing;
uniform float longest_shift;  // in samples

layout(location = 0) out vec4 light;

// A clot has lost its oxygen and its mirror: it is maroon, and fibrin roughens its surface.
const vec3 clot_tint = vec3(0.33, 0.4, 0.5);
const float clot_blur = 0.08, clot_gloss = 0.1;

// That of the liquid which the ray has just left, if the two touch, and otherwise that of air.
float outer_index(float depth) {
#if INNER
  vec4 left = fetch(nearer_exits, gl_FragCoord.xy);
  if (depth < left.x + 2.0 * spacing)
    return index_of(fetch(nearer_places, gl_FragCoord.xy).y, left.y);
#endif
  return 1.0;
}

// Whether the stretch at a sample ends where the next one starts.
bool meets_liquid(vec2 at) {
#if OUTER
  float next = fetch_within(farther_places, at).x;
  return next > 0.0 && next < fetch_within(exits, at).x + 2.0 * spacing;
#else
  return false;
#endif
}

// Where to look for what lies behind, towards a point. The shift is limited, as the picture is all
// that there is to look at, and a solid that stands in front is not looked at.
vec2 sample_towards(vec3 point, float depth) {
  vec2 shift = coordinate_of(point) - gl_FragCoord.xy;
  shift *= inversesqrt(1.0 + dot(shift, shift) / square(longest_shift));
  vec2 solid = fetch_within(solid_places, gl_FragCoord.xy + shift).xy;
  if (solid.y > 0.0 && solid.x < depth - spacing) shift = vec2(0.0);
  return gl_FragCoord.xy + shift;
}

void main() {
  vec2 at = gl_FragCoord.xy, place = fetch(places, at).xy, solid = fetch(solid_places, at).xy;
  vec4 entry = fetch(normals, at), exit = fetch(exits, at), shade = fetch(shades, at);
  vec3 position = position_at(at, place.x), sight = normalize(position);
  // A negative concentration marks the window of a camera that is under the liquid.
  bool is_window = entry.w < 0.0;
  vec3 normal = is_window ? -sight : entry.xyz;
  float cosine = max(dot(normal, -sight), 0.03);
  normal = normalize(normal - (cosine + dot(normal, sight)) * sight);

  float end = max(exit.x, place.x);
  bool ends_on_solid = solid.y > 0.0 && solid.x < end + 0.5 * spacing;
  if (ends_on_solid) end = min(end, solid.x);
  float path = (end - place.x) / -sight.z;
  float concentration = exit.x == 0.0 ? entry.w : is_window ? exit.y : 0.5 * (entry.w + exit.y);
  float index = index_of(place.y, concentration), ratio = index / outer_index(place.x);
  vec3 inward = refract(sight, normal, 1.0 / ratio);
  if (inward == vec3(0.0)) inward = sight;
  // Refraction turns a ray that grazes a free drop towards its middle, so no rim is thin.
  if (!ends_on_solid) path *= min(dot(inward, -normal) / cosine, 4.0);

  // A free face bends the ray again as it leaves, or mirrors it all.
  vec3 far_normal = vec3(exit.zw, -sqrt(saturate(1.0 - dot(exit.zw, exit.zw))));
  bool ends_in_air = !ends_on_solid && !meets_liquid(at);
  float trapped = ends_in_air ? 1.0 - smoothstep(0.2, 0.75, dot(inward, far_normal)) : 0.0;
  trapped *= saturate(4.0 * abs(ratio - 1.0));
  vec3 outward = normalize(mix(sight, inward - (ratio - 1.0) * far_normal, 0.5));
  float beyond = ends_in_air ? min(solid.x > end ? solid.x - end : end, path) : 0.0;
  vec2 seen = sample_towards(position + path * inward + beyond * outward, place.x);
  vec3 ground = fetch_within(behind, seen).rgb;
  // The bent ray may meet another liquid that the straight one missed, and then it ends there.
  if (meets_liquid(seen))
    path = clamp((fetch_within(exits, seen).x - place.x) / -sight.z, 0.0, path);
  ground = mix(ground, room_radiance(reflect(inward, far_normal), 0.2), 0.5 * trapped);

  vec3 mirrored = reflect(sight, normal);
  float clot = is_window ? 0.0 : fetch(clots, at).x;
  float blur = 0.004 + clot_blur * square(clot) + min(0.6 * length(fwidth(mirrored)), 0.09);
  vec3 falling = room_irradiance(normal) * shade.a;
  vec3 reflection = room_radiance(mirrored, blur) * shade.a;
  for (int k = 0; k < LAMPS; ++k) {
    Ray ray = ray_to(lamps[k], position);
    falling += unshaded(shade, k) * falling_light(ray, normal, vec3(0.5));
    reflection += unshaded(shade, k) * (1.5 * lamp_radiance(lamps[k], ray, mirrored, blur) +
                                        0.07 * rough_highlight(ray, normal, -sight, 0.08));
  }
  vec3 scattered, passed;
  slab(coefficients_of(place.y, concentration), path, scattered, passed);
  scattered *= mix(vec3(1.0), clot_tint, clot);
  passed *= mix(vec3(1.0), clot_tint, clot * saturate(concentration));
  reflection *= mix(1.0, clot_gloss, clot);
  // The rim of a puddle mirrors the solid beside it, which is no brighter than the puddle.
  float share = fresnel(ends_on_solid ? max(cosine, 0.4) : cosine, ratio);
  light =
      vec4(mix(scattered * falling + passed * ground, reflection, is_window ? 0.0 : share), 1.0);
}
