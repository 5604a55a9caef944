// View space is in metres from the eye, which looks along -z.
uniform mat4 projection;
uniform vec2 view_size;      // in samples
uniform float sample_angle;  // the width of a sample at a distance of 1

// The point that a sample sees at `depth` along the axis.
vec3 position_at(vec2 coordinate, float depth) {
  return depth * vec3((coordinate - 0.5 * view_size) * sample_angle, -1.0);
}

vec2 coordinate_of(vec3 position) {
  return position.xy / (-position.z * sample_angle) + 0.5 * view_size;
}
