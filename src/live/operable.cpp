#include "live/operable.hpp"

#include "render/appearances.hpp"
#include "surgery/schedule.hpp"
#include "world/complete.hpp"

namespace cruor {
namespace {

std::vector<ActivationKey> gated_keys(const ToolDefinition& tool) {
  std::vector<Activation> given;
  given.reserve(tool.activation.size());
  for (const ActivationKey& key : tool.activation) given.push_back({key.time, key.value});
  if (given.empty()) given.push_back({0, 1});
  const Schedule schedule{given.data(), static_cast<int>(given.size())};

  // Two keys cannot share a time, so a switch takes a moment.
  const auto just_before = [](double time) { return time * (1 - 1e-9); };
  std::vector<ActivationKey> keys;
  if (tool.start > 0) keys.push_back({just_before(tool.start), 0});
  keys.push_back({tool.start, schedule.activation_at(tool.start)});
  for (const ActivationKey& key : tool.activation) {
    if (key.time > tool.start && (!tool.stop || key.time < *tool.stop)) keys.push_back(key);
  }
  if (tool.stop) {
    const double last = just_before(*tool.stop);
    if (last > keys.back().time) keys.push_back({last, schedule.activation_at(last)});
    keys.push_back({*tool.stop, 0});
  }
  return keys;
}

}  // namespace

Scene operable(Scene scene) {
  for (ToolDefinition& tool : scene.world.tools) {
    if (tool.start == 0 && !tool.stop) continue;
    tool.activation = gated_keys(tool);
    tool.start = 0;
    tool.stop.reset();
  }
  scene.world = complete(scene.world);
  complete_appearances(scene.world);
  return scene;
}

}  // namespace cruor
