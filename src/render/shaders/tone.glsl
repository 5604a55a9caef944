// The response of the film: a little more contrast about middle grey, and a shoulder that brings
// any brightness below 1.
const float grey = 0.18, contrast = 1.15, knee = 0.6;

vec3 toned(vec3 light) {
  light = grey * pow(max(light, 0.0) / grey, vec3(contrast));
  return min(light, knee) + (1.0 - knee) * (1.0 - exp(min(knee - light, 0.0) / (1.0 - knee)));
}

vec3 untoned(vec3 shown) {
  shown = min(shown, knee) - (1.0 - knee) * log(clamp((1.0 - shown) / (1.0 - knee), 1e-3, 1.0));
  return grey * pow(shown / grey, vec3(1.0 / contrast));
}

vec3 to_srgb(vec3 light) {
  return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}
