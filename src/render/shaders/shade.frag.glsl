// Soft shadows from the lamps (Fernando 2005), and ambient occlusion (McGuire et al. 2011).
#include "lighting.glsl"
#include "view.glsl"

uniform sampler2D places, normals, occluders;
uniform float occlusion_reach;

layout(location = 0) out vec4 shade;

#if SHADOWS > 0
uniform sampler2D shadow_maps[SHADOWS];
uniform mat4 to_shadow[SHADOWS];
uniform vec3 shadow_ranges[SHADOWS];  // the near and far planes, and the width of a texel

// How far in front of a point the lamp's ray to it is stopped.
float gap_to_blocker(sampler2D map, vec2 range, vec4 clip) {
  vec2 coordinate = (0.5 + 0.5 * clip.xy / clip.w) * vec2(textureSize(map, 0));
  return clip.w - linear_depth(fetch_within(map, coordinate).r, range);
}

float lit_share(sampler2D map, mat4 to_clip, vec3 range, Ray ray, vec3 position, vec3 normal,
                vec2 turn) {
  // Taps lie in the tangent plane, and are lifted off it, so that no surface shades itself.
  vec3 tangent = normalize(cross(normal, abs(normal.x) < 0.6 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
  vec4 center = to_clip * vec4(position + 2.0 * range.z * normal, 1.0);
  mat3x4 offsets = mat3x4(to_clip) * mat3(tangent, cross(normal, tangent), 0.2 * normal);
  float widest = min(ray.radius, 0.3) * 6.0 * occlusion_reach + 2.0 * range.z;

  float gaps = 0.0, blockers = 1e-6;
  for (int k = 0; k < TAPS / 2; ++k) {
    vec2 tap = float(k) / float(TAPS / 2) * widest * normalize(spiral(k, TAPS, turn));
    float gap = gap_to_blocker(map, range.xy, center + offsets * vec3(tap, length(tap)));
    gaps += max(gap, 0.0);
    blockers += step(0.0, gap);
  }
  float penumbra = clamp(ray.radius * gaps / blockers / max(dot(normal, ray.direction), 0.6),
                         2.0 * range.z, widest);
  float lit = 0.0;
  for (int k = 0; k < TAPS; ++k) {
    vec2 tap = penumbra * spiral(k, TAPS, turn);
    lit += step(gap_to_blocker(map, range.xy, center + offsets * vec3(tap, length(tap))), 0.0);
  }
  float outside = center.w > 0.0 ? max(abs(center.x), abs(center.y)) / center.w : 1.0;
  return mix(lit / float(TAPS), 1.0, smoothstep(0.8, 1.0, outside));
}
#endif

float open_share(vec3 position, vec3 normal, vec2 turn) {
  float radius = occlusion_reach / (-position.z * sample_angle);
  float hidden = 0.0;
  for (int k = 0; k < TAPS; ++k) {
    vec2 tap = spiral(k, TAPS, turn);
    vec2 coordinate = floor(gl_FragCoord.xy + radius * length(tap) * tap) + 0.5;
    coordinate = clamp(coordinate, vec2(0.5), view_size - 0.5);
    float depth = fetch(occluders, coordinate).x;
    vec3 offset = (position_at(coordinate, depth) - position) / occlusion_reach;
    float rise = dot(offset, normal) * inversesqrt(dot(offset, offset) + 1e-4);
    hidden +=
        depth > 0.0 ? saturate(1.6 * (rise - 0.12)) * saturate(1.5 - 0.6 * length(offset)) : 0.0;
  }
  return 1.0 - hidden / float(TAPS);
}

void main() {
  vec3 position = position_at(gl_FragCoord.xy, fetch(places, gl_FragCoord.xy).x);
  vec3 normal = fetch(normals, gl_FragCoord.xy).xyz;
  vec2 turn = dithered_turn(gl_FragCoord.xy);
  shade = vec4(1.0);
#define SHADE(k)                                                                                   \
  shade[k] = lit_share(shadow_maps[k], to_shadow[k], shadow_ranges[k], ray_to(lamps[k], position), \
                       position, normal, turn)
#if SHADOWS > 0
  SHADE(0);
#endif
#if SHADOWS > 1
  SHADE(1);
#endif
#if SHADOWS > 2
  SHADE(2);
#endif
#if OCCLUSION
  shade.a = open_share(position, normal, turn);
#endif
}
