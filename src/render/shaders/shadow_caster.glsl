#include "common.glsl"
#include "view.glsl"

uniform sampler2D shadow_map;
uniform vec3 shadow_range;  // the near and far planes, and the distance to the target
uniform float zoom;         // how much narrower this map is than that of the solids

// Where the lamp's ray through this texel meets a solid. Liquid beyond that shades nothing.
float solid_depth() {
  vec2 within = 0.5 + (gl_FragCoord.xy / view_size - 0.5) / zoom;
  return linear_depth(texture(shadow_map, within).r, shadow_range.xy);
}
