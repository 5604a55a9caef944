// Light is measured so that 1 shows a white sheet as white: irradiance is divided by pi.
#include "common.glsl"

struct Lamp {
  vec3 position, axis, up, color;
  float reach;  // the distance at which its irradiance is `color`
  float radius;
  float narrowness;  // 1 / (1 - cos(half the beam)), or 0 for no beam
};

uniform Lamp lamps[LAMPS];
uniform vec3 room_up;
uniform float room_light;

struct Ray {
  vec3 direction;  // towards the lamp
  vec3 light;
  float radius;  // of the lamp, in radians
};

Ray ray_to(Lamp lamp, vec3 position) {
  vec3 offset = lamp.position - position;
  float nearness = inversesqrt(dot(offset, offset));
  vec3 direction = nearness * offset;
  float beam = smoothstep(0.0, 1.0, 1.0 - (1.0 + dot(direction, lamp.axis)) * lamp.narrowness);
  return Ray(direction, lamp.color * beam * min(square(lamp.reach * nearness), 25.0),
             lamp.radius * nearness);
}

// Only the first three lamps can have shadows.
float unshaded(vec4 shade, int lamp) { return lamp < 3 ? shade[lamp] : 1.0; }

vec3 room_irradiance(vec3 normal) {
  return room_light *
         mix(vec3(0.09, 0.105, 0.115), vec3(0.23, 0.24, 0.25), 0.5 + 0.5 * dot(normal, room_up));
}

// A light's brightness at a squared distance from its middle, in radii. It has a soft skirt.
float disc(float squared) { return 0.9 / (1.0 + square(square(squared))); }

// What a mirror shows of the room: dark drapes below, pale walls, and a dim ceiling with small
// lights.
vec3 room_radiance(vec3 direction, float blur) {
  float height = dot(direction, room_up);
  vec3 walls = mix(vec3(0.04, 0.045, 0.05), vec3(0.26, 0.27, 0.28), smoothstep(-0.25, 0.1, height));
  walls *= 1.0 - 0.82 * smoothstep(0.2, 0.6, height);
  // The lights lie on a slanted grid, in a stereographic map of the room as the viewer faces it.
  vec3 towards = normalize(room_up + vec3(0.0, 0.0, 0.6) + vec3(1e-3, 0.0, 0.0));
  float nearness = dot(direction, towards);
  vec2 map =
      vec2(direction.x, dot(direction, cross(vec3(1, 0, 0), towards))) / max(1.0 + nearness, 0.1);
  vec2 offset = (fract(mat2(2.0, 0.8, -0.7, 2.3) * map + vec2(0.15, 0.05)) - 0.5) * vec2(0.7, 1.0);
  float size = square(0.03) + square(2.0 * blur);
  float lights = square(0.03) / size * disc(dot(offset, offset) / size);
  // A small drop would be studded with them, so they merge before they would alias.
  lights = mix(lights, 0.003, smoothstep(0.015, 0.055, blur));
  return room_light * (walls + 55.0 * lights * smoothstep(0.0, 0.3, min(nearness, height + 0.3)));
}

// What a mirror shows of a lamp: an oblong head, whose light `blur` spreads over a wider angle.
vec3 lamp_radiance(Lamp lamp, Ray ray, vec3 direction, float blur) {
  vec3 offset = direction - ray.direction;
  vec2 across = vec2(dot(offset, lamp.up), dot(offset, cross(lamp.up, ray.direction)));
  vec2 half_size = sqrt(vec2(0.75, 1.25) * square(ray.radius) + 2.0 * square(blur));
  vec2 squared = across * across / (half_size * half_size);
  float lit = disc(0.5 * (length(squared) + squared.x + squared.y));
  float area = half_size.x * half_size.y;
  return ray.light * lit * step(0.0, dot(direction, ray.direction)) / area;
}

// The share that is reflected where the refractive index rises by `ratio`, by Fresnel's equations.
float fresnel(float cosine, float ratio) {
  float inner = sqrt(max(square(ratio) - 1.0 + square(cosine), 0.0));
  float crosswise = (cosine - inner) / (cosine + inner + 1e-6);
  float along = (square(ratio) * cosine - inner) / (square(ratio) * cosine + inner + 1e-6);
  return 0.5 * (square(crosswise) + square(along));
}

// A lamp's highlight on a rough surface, before the Fresnel factor: GGX (Walter et al. 2007).
vec3 rough_highlight(Ray ray, vec3 normal, vec3 to_eye, float roughness) {
  float width = square(roughness) + square(0.25 * ray.radius);
  vec3 halfway = normalize(ray.direction + to_eye);
  float facets = width / square(square(dot(normal, halfway)) * (width - 1.0) + 1.0);
  return ray.light * facets * saturate(dot(normal, ray.direction)) /
         (4.0 * square(max(dot(halfway, to_eye), 0.3)));
}

// The light that falls on a surface. `wrap` lets it creep round, as in a translucent thing.
vec3 falling_light(Ray ray, vec3 normal, vec3 wrap) {
  return ray.light * max(dot(normal, ray.direction) + wrap, 0.0) / (1.0 + wrap);
}
