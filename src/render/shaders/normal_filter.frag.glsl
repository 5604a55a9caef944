// One direction of the separable bilateral filter of Luo et al. A neighbour's weight is a Gaussian
// of its distance in space, times the agreement of the two normals. So it smooths over slivers,
// but not from one sheet to another.
#include "common.glsl"
#include "view.glsl"

uniform sampler2D places, normals;
uniform vec2 direction;
uniform float width;  // m, the Gaussian's standard deviation

layout(location = 0) out vec4 filtered;

const int taps = 5;  // on each side, out to two standard deviations

void main() {
  vec2 place = fetch(places, gl_FragCoord.xy).xy;
  vec4 own = fetch(normals, gl_FragCoord.xy);
  vec3 position = position_at(gl_FragCoord.xy, place.x);
  float stride = max(2.0 * width / (place.x * sample_angle * float(taps)), 1.0);

  vec3 sum = own.xyz;
  for (int k = 1; k <= taps; ++k) {
    vec3 pair = vec3(0.0);
    float least = 1.0;
    for (int side = -1; side <= 1; side += 2) {
      vec2 at = gl_FragCoord.xy + float(side) * round(float(k) * stride) * direction;
      vec2 other = fetch_within(places, at).xy;
      vec3 normal = other.y == place.y ? fetch_within(normals, at).xyz : vec3(0.0);
      vec3 offset = (position_at(at, other.x) - position) / width;
      pair += normal;
      least = min(least, exp(-0.5 * dot(offset, offset)) * saturate(dot(normal, own.xyz)));
    }
    // Opposite taps share the lesser weight. Otherwise normals would lean away from every outline.
    sum += least * pair;
  }
  filtered = vec4(normalize(sum), own.w);
}
