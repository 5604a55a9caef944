// Each six vertices make a square that faces the eye.
#include "view.glsl"

int sprite_index() { return gl_VertexID / 6; }

vec2 sprite_corner() {
  int k = gl_VertexID % 6;
  return vec2(k == 1 || k == 2 || k == 4 ? 1.0 : -1.0, k == 2 || k == 4 || k == 5 ? 1.0 : -1.0);
}
