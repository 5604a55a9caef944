#include "live/recording.hpp"

#include <fmt/core.h>

#include <sstream>

#include "io/mesh/file_contents.hpp"
#include "io/scene/codec.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

using codec::Codec;
using codec::field;
using codec::quantity;
using codec::required;
using codec::text;
using codec::whole_number;

constexpr const char* version_key = "cruor_recording";

Codec<RecordingHeading> heading_codec() {
  using H = RecordingHeading;
  return codec::object<H>({
      required(version_key, &H::version, whole_number(), "The version of the format."),
      required("scene", &H::scene, text(), "The name of the scene's file."),
      field("set", &H::edits, codec::list(text()), "The edits of the scene."),
      required("fingerprint", &H::fingerprint, text(), "Of the edited scene."),
      required("tick_rate", &H::tick_rate, quantity(kinds::rate), "Ticks a simulated second."),
      required("ticks", &H::ticks, whole_number(), "How many were simulated."),
      required("commands", &H::commands, whole_number(), "How many lines follow."),
      field("backend", &H::backend, text(), "With its instruction set."),
      field("state_hash", &H::state_hash, text(), "After the last tick."),
  });
}

Codec<ToolCommand> tool_codec() {
  using C = ToolCommand;
  return codec::object<C>({
      required("tick", &C::tick, whole_number(), "The tick at whose start it is given."),
      required("tool", &C::tool, text(), "A tool's name."),
      field("tip", &C::tip, codec::vector(kinds::length), "Where it is when the tick ends."),
      field("activation", &C::activation, quantity(kinds::number), "From 0 to 1."),
  });
}

Codec<MaterialCommand> material_codec() {
  using C = MaterialCommand;
  return codec::object<C>({
      required("tick", &C::tick, whole_number(), "The tick at whose start it is given."),
      required("material", &C::material, text(), "A material's name."),
      required("density", &C::density, quantity(kinds::density), "From now on."),
      required("viscosity_scale", &C::viscosity_scale, quantity(kinds::number), "Of the scene's."),
      required("surface_tension", &C::surface_tension, quantity(kinds::tension), "Against air."),
  });
}

RecordingHeading read_heading(const codec::Input& input) {
  const Json* version = input.json.find(version_key);
  if (version == nullptr) input.refuse("this is not a recording of cruor view");
  if (version->text != "1") input.member(*version).refuse_type("version 1");
  RecordingHeading heading = heading_codec().read(input);
  check_positive("tick_rate", heading.tick_rate, {0, 1e6, "Hz"});
  check_range("ticks", static_cast<double>(heading.ticks), {0, max_time * heading.tick_rate});
  return heading;
}

Command read_command(const codec::Input& input, const Recording& so_far) {
  static const Codec<ToolCommand> tools = tool_codec();
  static const Codec<MaterialCommand> materials = material_codec();
  Command command = input.json.find("material") != nullptr ? Command(materials.read(input))
                                                           : Command(tools.read(input));
  if (!so_far.commands.empty() && tick_of(command) < tick_of(so_far.commands.back())) {
    throw InputError("tick", "is before that of the line above");
  }
  if (tick_of(command) >= so_far.heading.ticks) {
    throw InputError(
        "tick", fmt::format("must be under {}, the recording's \"ticks\"", so_far.heading.ticks));
  }
  return command;
}

}  // namespace

std::string backend_of(const World& world) {
  return world.backend_name() + ' ' + world.instruction_set();
}

std::string hash_text_of(const World& world) { return fmt::format("{:016x}", world.state_hash()); }

std::string line_of(const RecordingHeading& heading) {
  return print_json_line(heading_codec().write(heading, {}));
}

std::string line_of(const Command& command) {
  static const Codec<ToolCommand> tools = tool_codec();
  static const Codec<MaterialCommand> materials = material_codec();
  const auto* use = std::get_if<ToolCommand>(&command);
  return print_json_line(use != nullptr ? tools.write(*use, {})
                                        : materials.write(std::get<MaterialCommand>(command), {}));
}

std::string place_of_command(const std::filesystem::path& file, std::size_t index) {
  return fmt::format("{}:{}", file.string(), index + 2);
}

Recording read_recording(const std::filesystem::path& file) {
  Recording recording;
  MeshLibrary no_meshes(".");
  std::string place = file.string();
  try {
    std::istringstream lines(contents_of(file));
    std::string line;
    std::getline(lines, line);
    place += ":1";
    const bool is_plausible = line.find(version_key) != std::string::npos;
    recording.heading = read_heading({is_plausible ? parse_json(line) : Json{}, "", no_meshes});
    while (std::getline(lines, line)) {
      place = place_of_command(file, recording.commands.size());
      recording.commands.push_back(read_command({parse_json(line), "", no_meshes}, recording));
    }
  } catch (const JsonError& error) {
    throw InputError(place, error.what());
  } catch (const InputError& error) {
    throw InputError(place, error.what());
  }
  if (recording.commands.size() != recording.heading.commands) {
    throw InputError(file.string(),
                     fmt::format("has {} commands, but its first line says {}; is it cut short?",
                                 recording.commands.size(), recording.heading.commands));
  }
  return recording;
}

}  // namespace cruor
