#include "live/replay.hpp"

#include <fmt/core.h>

#include <cmath>

#include "live/fingerprint.hpp"
#include "live/operable.hpp"

namespace cruor {
namespace {

constexpr double slack = 1e-6;  ///< ticks by which a frame's time may round to either side of one

}  // namespace

Replay::Replay(const std::filesystem::path& file, const std::filesystem::path& scene_file,
               const std::vector<std::string>& edits)
    : file_(file), recording_(read_recording(file)) {
  read_own_scene(scene_file, edits);
  check_fit(scene_file);
  for (std::size_t k = 0; k < recording_.commands.size(); ++k) {
    try {
      check_command(recording_.commands[k], scene_.world);
    } catch (const InputError& error) {
      throw InputError(place_of_command(file_, k), error.what());
    }
  }
}

void Replay::read_own_scene(const std::filesystem::path& scene_file,
                            const std::vector<std::string>& edits) {
  const RecordingHeading& heading = recording_.heading;
  std::vector<std::string> all = heading.edits;
  all.push_back(fmt::format("duration={}", static_cast<double>(heading.ticks) / heading.tick_rate));
  all.insert(all.end(), edits.begin(), edits.end());
  try {
    scene_ = operable(read_scene(scene_file, all));
  } catch (const InputError& error) {
    for (const std::string& edit : heading.edits) {
      if (error.place().find("--set " + edit) == std::string::npos) continue;
      throw InputError(file_.string(), fmt::format("was recorded in {} with an edit that fails: {}",
                                                   heading.scene, error.what()));
    }
    throw;
  }
}

void Replay::check_fit(const std::filesystem::path& scene_file) const {
  const RecordingHeading& heading = recording_.heading;
  if (fingerprint_of(scene_) != heading.fingerprint) {
    throw InputError(
        file_.string(),
        fmt::format("was recorded in another scene ({}) than {} is now. A replay may change only "
                    "duration, frame_rate, surface, probes, cameras, lights and appearances",
                    heading.scene, scene_file.string()));
  }
  const double ticks_a_frame = heading.tick_rate / scene_.frame_rate;
  if (abs(ticks_a_frame / std::round(ticks_a_frame) - 1) > 1e-14) {
    throw locate(scene_, {"frame_rate",
                          fmt::format("a replay's frames must fall on its ticks, so this must be "
                                      "{:g} divided by a whole number",
                                      heading.tick_rate)});
  }
}

bool Replay::advance_to(World& world, double time, const std::function<bool()>& keep_going) {
  const std::vector<Command>& commands = recording_.commands;
  const double rate = recording_.heading.tick_rate;
  while (static_cast<double>(tick_) < time * rate - slack) {
    for (; obeyed_ < commands.size() && tick_of(commands[obeyed_]) == tick_; ++obeyed_) {
      try {
        obey(commands[obeyed_], scene_.world, rate, world);
      } catch (const InputError& error) {
        throw InputError(place_of_command(file_, obeyed_), error.what());
      }
    }
    if (static_cast<double>(++tick_) > time * rate + slack) {
      return world.advance(time - world.time(), keep_going);
    }
    if (!finish_ticks(world, tick_, rate, keep_going)) return false;
    if (tick_ == recording_.heading.ticks) hash_reached_ = hash_text_of(world);
  }
  return true;
}

std::string Replay::verdict(const World& world) const {
  const RecordingHeading& heading = recording_.heading;
  if (hash_reached_.empty() || heading.state_hash.empty()) {
    return "The replay met no recorded state to compare with.";
  }
  if (hash_reached_ == heading.state_hash) return "The replay has the same bits as the recording.";
  if (backend_of(world) != heading.backend) {
    return fmt::format("The replay's bits differ, as it ran on {} and was recorded on {}.",
                       backend_of(world), heading.backend);
  }
  throw std::runtime_error(fmt::format(
      "{}: the replay reached the state {}, not the recorded {}. The recording was edited, or made "
      "by another build of Cruor",
      file_.string(), hash_reached_, heading.state_hash));
}

}  // namespace cruor
