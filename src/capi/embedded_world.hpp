#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "capi/callbacks.hpp"
#include "capi/entries.hpp"
#include "capi/values.hpp"
#include "capi/views.hpp"
#include "host/hosted_world.hpp"

/// What the host's pointer points to.
struct cruor_world {
  /// `make` is given the execution, and returns the HostedWorld.
  template <class Make>
  cruor_world(const cruor_execution* execution, Make make)
      : callbacks(execution), hosted(make(callbacks.execution())) {
    follow_scene();
  }

  cruor::World& engine() { return hosted.world(); }

  /// Call it after each change that may have added, removed or moved an entry.
  void follow_scene() {
    const cruor::Scene scene = hosted.scene();
    entries.follow(scene);
    duration = scene.duration;
    frame_rate = scene.frame_rate;
    surface = scene.surface;
  }

  cruor::capi::Callbacks callbacks;
  cruor::HostedWorld hosted;
  cruor::capi::Entries entries;
  cruor::capi::Views views;

  const std::string backend = engine().backend_name();
  const std::string instruction_set = engine().instruction_set();
  double duration = 0, frame_rate = 0;
  cruor::SurfaceOptions surface;

  std::atomic_flag is_in_call;
  std::future<void> begun_step;
  std::atomic<std::thread::id> stepper;  ///< the thread that is taking a begun step
  std::atomic<bool> is_cancelled = false;
  cruor_progress progress{};  ///< of the last step
};

namespace cruor::capi {

/// Claims the world for one call, until `is_in_call` is cleared. A refusal is not logged, as it may
/// be the logger that asks.
inline cruor_status claim(cruor_world* world) noexcept {
  if (world == nullptr) return fail(CRUOR_BAD_INPUT, "world: is a null pointer");
  if (world->stepper == std::this_thread::get_id() || world->is_in_call.test_and_set())
    return fail(CRUOR_BUSY, "the world is in another call, and takes one at a time");
  return CRUOR_OK;
}

/// For a call that may be made during a begun step, so that it must leave `hosted` alone.
template <class Body>
cruor_status at_any_time(cruor_world* world, Body body) noexcept {
  if (const cruor_status refusal = claim(world)) return refusal;
  const cruor_status status = guarded(&world->callbacks.given(), body);
  world->is_in_call.clear();
  return status;
}

template <class Body>
cruor_status between_steps(cruor_world* world, Body body) noexcept {
  return at_any_time(world, [&] {
    if (world->begun_step.valid())
      throw Refusal(CRUOR_BUSY, "a step has begun: call cruor_world_fetch_step first");
    body();
  });
}

/// Gives the host an array that the world holds.
template <class T>
void show(const std::vector<T>& held, const T*& items, std::size_t& count) {
  items = held.data();
  count = held.size();
}

}  // namespace cruor::capi
