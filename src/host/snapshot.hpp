#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "io/scene/scene.hpp"

namespace cruor {

struct SavedState;

/// All that a world needs to go on: its scene with every mesh, and its state. It never changes, so
/// copies are cheap, and any number of threads may restore from one.
struct Snapshot {
  Scene scene;
  std::shared_ptr<const SavedState> state;
};

double time_of(const Snapshot& snapshot);  ///< s

inline constexpr std::string_view snapshot_magic = "CRUORSNP";  ///< which a file starts with

/// The bytes of a snapshot file: see docs/snapshots.md.
std::string encode_snapshot(const Snapshot& snapshot);

/// Throws InputError, which calls them `name`, if the bytes are cut short, damaged or too new.
Snapshot decode_snapshot(std::string_view bytes, const std::string& name);

/// The file is replaced in one step, so an earlier one stays whole if this fails.
void write_snapshot(const std::filesystem::path& file, const Snapshot& snapshot);
Snapshot read_snapshot(const std::filesystem::path& file);

}  // namespace cruor
