// Making and destroying worlds, and their snapshots.

#include <mutex>

#include "capi/definitions.hpp"
#include "capi/embedded_world.hpp"

using namespace cruor;
using namespace cruor::capi;

struct cruor_snapshot {
  Snapshot snapshot;
  mutable std::mutex encoding;
  mutable std::string bytes;  ///< made when first wanted
};

namespace {

template <class Make>
cruor_status make_world(const cruor_execution* execution, cruor_world** world, Make make) {
  give<cruor_world*>(world, nullptr);
  // The logger of a struct that was never filled in cannot be trusted.
  const bool is_sound = execution != nullptr && std::span(execution->reserved).back() == stamp;
  return guarded(is_sound ? execution : nullptr, [&] {
    cruor_world*& made = need(world, "world");
    made = new cruor_world(execution, make);
  });
}

template <class Make>
void make_snapshot(cruor_snapshot** snapshot, Make make) {
  cruor_snapshot*& made = need(snapshot, "snapshot");
  made = nullptr;
  made = new cruor_snapshot{make()};
}

}  // namespace

cruor_status cruor_world_create(const cruor_world_def* def, const cruor_execution* execution,
                                cruor_world** world) {
  return make_world(execution, world, [&](const Execution& how) {
    return HostedWorld(scene_of(need(def, "def")), how);
  });
}

cruor_status cruor_world_load(const char* scene_file, const char* const* edits, size_t edit_count,
                              const cruor_execution* execution, cruor_world** world) {
  return make_world(execution, world, [&](const Execution& how) {
    const std::filesystem::path file = path_of(&need(scene_file, "scene_file"));
    return HostedWorld(read_scene(file, edits_of(edits, edit_count)), how);
  });
}

cruor_status cruor_world_parse(const char* json, const cruor_files* files, const char* const* edits,
                               size_t edit_count, const cruor_execution* execution,
                               cruor_world** world) {
  return make_world(execution, world, [&](const Execution& how) {
    return HostedWorld(parse_scene(scene_text_of(json, files), edits_of(edits, edit_count)), how);
  });
}

cruor_status cruor_world_resume(const cruor_snapshot* snapshot, const char* const* edits,
                                size_t edit_count, const cruor_execution* execution,
                                cruor_world** world) {
  return make_world(execution, world, [&](const Execution& how) {
    return HostedWorld(need(snapshot, "snapshot").snapshot, edits_of(edits, edit_count), how);
  });
}

cruor_status cruor_world_destroy(cruor_world* world) {
  if (world == nullptr) return CRUOR_OK;
  if (const cruor_status refusal = claim(world)) return refusal;
  world->is_cancelled = true;
  if (world->begun_step.valid()) world->begun_step.wait();
  delete world;
  return CRUOR_OK;
}

cruor_status cruor_snapshot_take(cruor_world* world, cruor_snapshot** snapshot) {
  give<cruor_snapshot*>(snapshot, nullptr);
  return between_steps(world,
                       [&] { make_snapshot(snapshot, [&] { return world->hosted.snapshot(); }); });
}

cruor_status cruor_world_restore(cruor_world* world, const cruor_snapshot* snapshot,
                                 const char* const* edits, size_t edit_count) {
  return between_steps(world, [&] {
    world->hosted.restore(need(snapshot, "snapshot").snapshot, edits_of(edits, edit_count));
    world->follow_scene();
  });
}

cruor_status cruor_snapshot_save(const cruor_snapshot* snapshot, const char* file) {
  return guarded(nullptr, [&] {
    write_snapshot(path_of(&need(file, "file")), need(snapshot, "snapshot").snapshot);
  });
}

cruor_status cruor_snapshot_load(const char* file, cruor_snapshot** snapshot) {
  return guarded(nullptr, [&] {
    make_snapshot(snapshot, [&] { return read_snapshot(path_of(&need(file, "file"))); });
  });
}

cruor_status cruor_snapshot_encode(const cruor_snapshot* snapshot, const void** bytes,
                                   size_t* size) {
  return guarded(nullptr, [&] {
    const std::scoped_lock lock(need(snapshot, "snapshot").encoding);
    if (snapshot->bytes.empty()) snapshot->bytes = encode_snapshot(snapshot->snapshot);
    need(size, "size") = snapshot->bytes.size();
    need(bytes, "bytes") = snapshot->bytes.data();
  });
}

cruor_status cruor_snapshot_decode(const void* bytes, size_t size, cruor_snapshot** snapshot) {
  return guarded(nullptr, [&] {
    make_snapshot(snapshot, [&] {
      return decode_snapshot({&need(static_cast<const char*>(bytes), "bytes"), size}, "snapshot");
    });
  });
}

void cruor_snapshot_destroy(cruor_snapshot* snapshot) { delete snapshot; }
