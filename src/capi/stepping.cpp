// Steps: at once, within a budget, or begun now and fetched later.

#include <chrono>

#include "capi/embedded_world.hpp"
#include "world/check.hpp"

using namespace cruor;
using namespace cruor::capi;

namespace {

void check_step(double seconds, double budget) {
  check_positive("seconds", seconds, {0, max_time, "s"});
  if (if_set(budget)) check_range("budget", budget, {0, max_time, "s"});
}

/// Leaves how far it got in `world.progress`, even if it throws.
void advance(cruor_world& world, double seconds, double budget) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point began = Clock::now();
  const double from = world.engine().time(), limit = if_set(budget).value_or(INFINITY);
  cruor_progress& progress = world.progress = {};
  const auto note = [&] {
    progress.time = world.engine().time();
    progress.simulated = progress.time - from;
    progress.wall_seconds = std::chrono::duration<double>(Clock::now() - began).count();
  };
  progress.complete = world.hosted.advance(seconds, [&] {
    const double before = progress.wall_seconds;
    note();
    // The next of the solver's steps is taken to cost as much as the last.
    const bool fits = 2 * progress.wall_seconds - before <= limit;
    return !world.is_cancelled && (fits || progress.simulated == 0);
  });
  note();
}

/// Tells the host how far a step got, whether or not it failed.
template <class Finish>
void finish_step(cruor_world& world, cruor_progress* progress, Finish finish) {
  try {
    finish();
  } catch (...) {
    give(progress, world.progress);
    throw;
  }
  give(progress, world.progress);
}

void step_in_background(cruor_world& world, double seconds, double budget) {
  const auto leave = [](cruor_world* stepped) { stepped->stepper = std::thread::id(); };
  const std::unique_ptr<cruor_world, decltype(leave)> on_return(&world);
  world.stepper = std::this_thread::get_id();
  advance(world, seconds, budget);
}

/// The job owns its task, as the world may be gone the moment that the task is done.
std::future<void> start_with_host(const cruor_execution& host, std::packaged_task<void()> task) {
  using Task = std::packaged_task<void()>;
  std::future<void> future = task.get_future();
  const cruor_job run = [](void* context, std::int32_t) {
    (*std::unique_ptr<Task>(static_cast<Task*>(context)))();
  };
  host.start(host.user, run, new Task(std::move(task)));
  return future;
}

std::future<void>& begun_step(cruor_world& world) {
  if (!world.begun_step.valid()) throw InputError("", "no step has begun");
  return world.begun_step;
}

}  // namespace

cruor_status cruor_world_step(cruor_world* world, double seconds) {
  return cruor_world_step_within(world, seconds, CRUOR_UNSET, nullptr);
}

cruor_status cruor_world_step_within(cruor_world* world, double seconds, double budget,
                                     cruor_progress* progress) {
  return between_steps(world, [&] {
    check_step(seconds, budget);
    world->is_cancelled = false;
    finish_step(*world, progress, [&] { advance(*world, seconds, budget); });
  });
}

cruor_status cruor_world_step_frame(cruor_world* world) {
  return between_steps(world, [&] { world->hosted.advance_frame(); });
}

cruor_status cruor_world_run_to(cruor_world* world, double time) {
  return between_steps(world, [&] { world->hosted.run_to(time); });
}

cruor_status cruor_world_begin_step(cruor_world* world, double seconds, double budget) {
  return between_steps(world, [&] {
    check_step(seconds, budget);
    world->is_cancelled = false;
    const auto step = [=] { step_in_background(*world, seconds, budget); };
    const cruor_execution& host = world->callbacks.given();
    world->begun_step = host.start != nullptr
                            ? start_with_host(host, std::packaged_task<void()>(step))
                            : std::async(std::launch::async, step);
  });
}

cruor_status cruor_world_poll_step(cruor_world* world, bool* done) {
  return at_any_time(world, [&] {
    need(done, "done") =
        begun_step(*world).wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
}

cruor_status cruor_world_cancel_step(cruor_world* world) {
  return at_any_time(world, [&] {
    begun_step(*world);
    world->is_cancelled = true;
  });
}

cruor_status cruor_world_fetch_step(cruor_world* world, cruor_progress* progress) {
  return at_any_time(world, [&] {
    std::future<void>& step = begun_step(*world);
    finish_step(*world, progress, [&] { step.get(); });
  });
}
