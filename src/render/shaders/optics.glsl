uniform samplerBuffer optics;

// The absorption of red, green and blue, and the scattering, in 1/m.
vec4 coefficients_of(float object, float concentration) {
  int row = 3 * (int(object) - 1);
  return mix(texelFetch(optics, row + 1), texelFetch(optics, row), clamp(concentration, 0.0, 1.0));
}

float mean_concentration(float object) { return texelFetch(optics, 3 * (int(object) - 1) + 2).z; }

float index_of(float object, float concentration) {
  vec2 indices = texelFetch(optics, 3 * (int(object) - 1) + 2).xy;
  return mix(indices.y, indices.x, clamp(concentration, 0.0, 1.0));
}

// What a slab sends back and lets through of diffuse light (Kubelka and Munk 1931).
void slab(vec4 coefficients, float thickness, out vec3 reflected, out vec3 passed) {
  vec3 absorption = coefficients.rgb;
  float scattering = coefficients.a;
  vec3 extinction = sqrt(absorption * (absorption + 2.0 * scattering));
  vec3 deep = scattering / (absorption + scattering + extinction);
  vec3 decay = exp(-extinction * thickness);
  vec3 echoes = 1.0 / (1.0 - deep * deep * decay * decay);
  reflected = deep * (1.0 - decay * decay) * echoes;
  passed = (1.0 - deep * deep) * decay * echoes;
}
