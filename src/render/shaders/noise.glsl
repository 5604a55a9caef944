// Solid noise, so that no shape needs texture coordinates.

const uvec3 lattice_steps = uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);

uint key_of(vec3 cell) {
  uvec3 terms = uvec3(ivec3(cell)) * lattice_steps;
  return terms.x + terms.y + terms.z;
}

// Three numbers from -0.5 to 0.5.
vec3 random(uint key) {
  key = (key ^ key >> 15) * 0x2C1B3C6Du;
  key = (key ^ key >> 13) * 0x297A2D39u;
  return vec3(ivec3(uvec3(key >> 22, key >> 12, key >> 2) & 1023u)) / 1023.0 - 0.5;
}

float corner(uint key, vec3 within, uvec3 which) {
  uvec3 terms = which * lattice_steps;
  return dot(random(key + terms.x + terms.y + terms.z), within - vec3(which));
}

// Gradient noise (Perlin 2002), from about -1 to 1, with features of size 1.
float noise(vec3 point) {
  // The turn hides the lattice on faces that lie along the axes.
  point = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6) * point;
  uint key = key_of(floor(point));
  vec3 t = fract(point), s = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
  vec4 low = vec4(corner(key, t, uvec3(0, 0, 0)), corner(key, t, uvec3(0, 1, 0)),
                  corner(key, t, uvec3(0, 0, 1)), corner(key, t, uvec3(0, 1, 1)));
  vec4 high = vec4(corner(key, t, uvec3(1, 0, 0)), corner(key, t, uvec3(1, 1, 0)),
                   corner(key, t, uvec3(1, 0, 1)), corner(key, t, uvec3(1, 1, 1)));
  vec4 edges = mix(low, high, s.x);
  vec2 faces = mix(edges.xz, edges.yw, s.y);
  return 3.2 * mix(faces.x, faces.y, s.z);
}

// Cellular noise (Worley 1996): the distance to the nearest seed, how much farther the next one
// is, which is 0 on the walls between cells, and a number from -0.5 to 0.5 for the cell.
vec3 cells(vec3 point) {
  point = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6) * point;
  vec3 home = floor(point);
  vec3 found = vec3(9.0, 9.0, 0.0);
  for (int k = 0; k < 27; ++k) {
    vec3 cell = home + vec3(k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1);
    vec3 jitter = random(key_of(cell));
    vec3 offset = cell + 0.5 + 0.9 * jitter - point;
    float span = dot(offset, offset);
    found =
        span < found.x ? vec3(span, found.x, jitter.x) : vec3(found.x, min(found.y, span), found.z);
  }
  return vec3(sqrt(found.x), sqrt(found.y) - sqrt(found.x), found.z);
}
