#include "render/look.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "world/check.hpp"
#include "world/check_entries.hpp"

namespace cruor {
namespace {

/// Each takes about 200 bytes of buffers. This admits 3840 x 2160 at a supersampling of 2.
constexpr double max_samples = 34e6;

void check_aim(const std::string& place, const Mount& mount, double spacing) {
  if (mount.position) check_point(place + ".position", *mount.position);
  if (mount.target) check_point(place + ".target", *mount.target);
  if (mount.pivot) check_point(place + ".pivot", *mount.pivot);
  if (mount.up) check_direction(place + ".up", *mount.up);
  if (mount.fov) check_range(place + ".fov", *mount.fov / pi * 180, {1, 150, "deg"});
  if (!mount.position || !mount.target) return;
  const Vec3d sight = *mount.target - *mount.position;
  if (length(sight) < 0.01 * spacing) {
    throw InputError(place + ".target", R"(is at the "position", so it gives no direction)");
  }
  if (mount.up && length(cross(unit(sight), unit(*mount.up))) < 1e-6) {
    throw InputError(place + ".up", "lies along the line of sight, so it cannot say what is up");
  }
}

void check_mount(const std::string& place, const Mount& mount, const WorldDefinition& world,
                 std::set<std::string>& names) {
  check_name(place + ".name", mount.name);
  if (!names.insert(mount.name).second) {
    throw InputError(place + ".name", in_quotes(mount.name) + " is the name of an earlier entry");
  }
  check_aim(place, mount, world.spacing);
  check_motion(place + ".motion", mount.motion);
  if (mount.on.empty()) return;
  std::vector<std::string> solids(world.solids.size());
  std::ranges::transform(world.solids, solids.begin(), &SolidDefinition::name);
  if (std::ranges::count(solids, mount.on) == 0) {
    throw InputError(place + ".on", unknown_name("solid", mount.on, solids));
  }
  if (!mount.position || !mount.target) {
    throw InputError(place + ".on", R"(needs a "position" and a "target", in the starting pose)");
  }
}

void check_resolution(const std::string& place, const std::array<int, 2>& resolution) {
  for (const int side : resolution) check_range(place + ".resolution", side, {16, 4096, "pixels"});
}

void check_camera(const std::string& place, const CameraDefinition& camera) {
  if (camera.name.find_first_of("/\\") != std::string::npos || camera.name.starts_with('.')) {
    throw InputError(place + ".name",
                     "becomes a file name, so it cannot start with a dot, or hold / or \\");
  }
  check_resolution(place, camera.resolution);
  check_range(place + ".supersampling", camera.supersampling, {1, 4});
  check_range(place + ".exposure", camera.exposure, {-10, 10, "stops"});
  if (camera.background) check_color(place + ".background", *camera.background);
  const double reach =
      camera.position && camera.target ? length(*camera.target - *camera.position) : 1;
  check_range(place + ".aperture", camera.aperture, {0, reach, "m", "mm"});
  if (camera.focus) {
    check_positive(place + ".focus", *camera.focus, {0, max_coordinate, "m"});
    if (camera.aperture == 0) {
      throw InputError(place + ".focus", R"(needs an "aperture"; without one, all is sharp)");
    }
  }
  const bool particles = camera.view == LiquidView::particles;
  if (camera.color_by && !particles) {
    throw InputError(place + ".color_by", R"(colours particles, so it needs "view": "particles")");
  }
  if (!camera.normal_filter && particles) {
    throw InputError(place + ".normal_filter", R"(is for "view": "surface" only)");
  }
  if (!camera.color_max) return;
  check_positive(place + ".color_max", *camera.color_max, {1e-9, 1e9});
  if (camera.color_by.value_or(ColorBy::material) == ColorBy::material) {
    throw InputError(place + ".color_max", R"(needs "color_by": "speed" or "pressure")");
  }
}

void check_light(const std::string& place, const LightDefinition& light) {
  if (!light.position) throw InputError(place, R"(the key "position" is missing)");
  check_resolution(place, light.resolution);
  check_color(place + ".color", light.color);
  check_range(place + ".intensity", light.intensity, {0, 100});
  if (!light.diameter) return;
  const double reach = light.target ? length(*light.target - *light.position) : max_coordinate;
  check_positive(place + ".diameter", *light.diameter, {0, reach, "m", "mm"});
}

}  // namespace

void check_look(const Look& look, const WorldDefinition& world) {
  check_count("cameras", look.cameras.size(), max_cameras);
  check_count("lights", look.lights.size(), max_lights);
  std::set<std::string> names;
  double samples = 0;
  for (std::size_t k = 0; k < look.cameras.size(); ++k) {
    const CameraDefinition& camera = look.cameras[k];
    const std::string place = indexed("cameras", k);
    check_mount(place, camera, world, names);
    check_camera(place, camera);
    samples += 1.0 * camera.resolution[0] * camera.resolution[1] * square(camera.supersampling);
    if (samples > max_samples) {
      throw InputError(place, fmt::format("brings the cameras to {:.0f} million samples, and the "
                                          "limit is {:.0f}; lower a \"resolution\" or a "
                                          "\"supersampling\"",
                                          samples / 1e6, max_samples / 1e6));
    }
  }
  names.clear();
  for (std::size_t k = 0; k < look.lights.size(); ++k) {
    check_mount(indexed("lights", k), look.lights[k], world, names);
    check_light(indexed("lights", k), look.lights[k]);
  }
}

std::vector<std::string> camera_names(const Look& look) {
  std::vector<std::string> names;
  names.reserve(look.cameras.size());
  for (const CameraDefinition& camera : look.cameras) names.push_back(camera.name);
  return names.empty() ? std::vector<std::string>{"camera"} : names;
}

}  // namespace cruor
