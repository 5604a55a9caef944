// The height of the wet film, from 0 to 1, for the sum of its marks' weights.
float film_height(float wetness) { return smoothstep(0.0, 1.0, wetness / (wetness + 11.0)); }

// The light that comes back through a film of blood. A channel spans wavelengths that are absorbed
// more and less, so a thin film is orange, and a thick one never a pure red.
vec3 through_film(vec3 optical_depth) {
  return mix(exp(-2.0 * optical_depth), exp(-0.45 * optical_depth), 0.13);
}
