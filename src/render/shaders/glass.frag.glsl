// A pane too thin to refract: it reflects, tints a little, and shows its edges.
#include "lighting.glsl"

in vec3 position, normal, crease_distances;

uniform sampler2D liquid_places;
uniform bool behind;
uniform float spacing, scene_scale;
uniform vec3 tint;

layout(location = 0, index = 0) out vec4 reflected;
layout(location = 0, index = 1) out vec4 passed;

void main() {
  float liquid = fetch(liquid_places, gl_FragCoord.xy).x;
  if (behind != (liquid > 0.0 && -position.z > liquid + spacing)) discard;

  vec3 sight = normalize(position), facing = normalize(faceforward(normal, sight, normal));
  float cosine = dot(facing, -sight), share = 0.7 * fresnel(cosine, 1.5);
  vec3 mirrored = reflect(sight, facing), reflection = room_radiance(mirrored, 0.05);
  for (int k = 0; k < LAMPS; ++k) {
    reflection += 0.15 * lamp_radiance(lamps[k], ray_to(lamps[k], position), mirrored, 0.04);
  }
  float edge = 1.0 - smoothstep(0.002, 0.004, -largest(-crease_distances) / scene_scale);
  passed = vec4(
      (1.0 - share) * pow(tint, vec3(0.25 / max(cosine, 0.2) + 9.0 * edge)) * (1.0 - 0.4 * edge),
      1.0);
  reflected = vec4(share * reflection, 0.0);
}
