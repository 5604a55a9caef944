const float pi = 3.14159265;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float largest(vec3 a) { return max(a.x, max(a.y, a.z)); }

vec4 fetch(sampler2D image, vec2 coordinate) { return texelFetch(image, ivec2(coordinate), 0); }
vec4 fetch_within(sampler2D image, vec2 coordinate) {
  return fetch(image, clamp(coordinate, vec2(0.0), vec2(textureSize(image, 0) - 1)));
}

// From 0 to 1, evenly spread over any few neighbouring samples (Jimenez 2014).
float dither(vec2 coordinate) {
  return fract(52.9829189 * fract(dot(coordinate, vec2(0.06711056, 0.00583715))));
}

// Point k of `count` on Vogel's spiral, which fills the unit disc evenly. `turn` is a unit vector.
vec2 spiral(int k, int count, vec2 turn) {
  float angle = 2.39996323 * float(k);
  vec2 point = sqrt((float(k) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
  return point.x * turn + point.y * vec2(-turn.y, turn.x);
}

vec2 dithered_turn(vec2 coordinate) {
  float angle = 2.0 * pi * dither(coordinate);
  return vec2(cos(angle), sin(angle));
}

// Metres along the axis, from a depth buffer's value. `range` holds the near and far planes.
float linear_depth(float stored, vec2 range) {
  return range.x * range.y / (range.y - stored * (range.y - range.x));
}
