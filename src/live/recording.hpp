#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "live/command.hpp"

// A recording is JSON Lines: a heading, and then a command on each line. See docs/viewer.md.
namespace cruor {

struct RecordingHeading {
  std::uint64_t version = 1;
  std::string scene;               ///< its file's name, for messages
  std::vector<std::string> edits;  ///< each PATH=VALUE
  std::string fingerprint;
  double tick_rate = 0;  ///< Hz
  std::uint64_t ticks = 0;
  std::uint64_t commands = 0;  ///< how many lines follow, so that a file cut short is noticed
  std::string backend;         ///< as `backend_of` gives it
  std::string state_hash;      ///< after the last tick; empty if that failed
};

struct Recording {
  RecordingHeading heading;
  std::vector<Command> commands;  ///< in order of their ticks
};

/// What the bits depend on, such as "cpu avx2".
std::string backend_of(const World& world);
std::string hash_text_of(const World& world);

std::string line_of(const RecordingHeading& heading);
std::string line_of(const Command& command);

/// "take.jsonl:7", the place of a command.
std::string place_of_command(const std::filesystem::path& file, std::size_t index);

/// Throws InputError, which names the file, the line and the cause.
Recording read_recording(const std::filesystem::path& file);

}  // namespace cruor
