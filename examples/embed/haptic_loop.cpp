// A hand stirs thick oil through a haptic device. The device's loop runs at 1 kHz on one thread,
// and the simulator's at 60 Hz on another. The device is simulated: a driver would take its place.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cruor/cruor.hpp>
#include <cstdio>
#include <mutex>
#include <thread>

namespace {

using Clock = std::chrono::steady_clock;

constexpr const char* scene = R"({
  "spacing": "1.5 mm",
  "solids": [{"name": "dish", "hollow": true,
              "shape": {"box": {"min": "-15 0 -9 mm", "max": "15 40 9 mm"}}}],
  "fluids": [{"material": "silicone_oil_1000",
              "shape": {"box": {"min": "-15 0 -9 mm", "max": "15 12 9 mm"}}}],
  "tools": [{"name": "stylus", "kind": "probe", "position": "0 3 0 mm"}]
})";

/// A stylus of 100 g that slides along x, in a springy grip that sways by 5 mm once a second.
struct Device {
  double time = 0, x = 0, speed = 0;

  cruor_pose pose() const { return {{x, 0.003, 0}, {0, 0, 0, 1}}; }

  void show(double force, double seconds) {
    const double grip = 300 * (0.005 * std::sin(6.283 * time) - x) - 8 * speed;
    speed += (grip + force) / 0.1 * seconds;
    x += speed * seconds;
    time += seconds;
  }
};

/// The newest pose. The device's thread never waits for it: it skips a tick instead.
struct Mailbox {
  std::mutex mutex;
  cruor_pose pose = Device{}.pose();
};

void serve_device(cruor::Haptics& haptics, Mailbox& mailbox, const std::stop_token& stop) {
  Device device;
  double peak = 0;
  int ticks = 0;
  const Clock::time_point start = Clock::now();
  while (!stop.stop_requested()) {
    const double force = haptics.query(device.pose(), {device.speed, 0, 0}).force.x;
    device.show(force, 0.001);
    peak = std::max(peak, std::abs(force));
    if (const std::unique_lock lock(mailbox.mutex, std::try_to_lock); lock)
      mailbox.pose = device.pose();
    std::this_thread::sleep_until(start + std::chrono::milliseconds(++ticks));
  }
  const std::chrono::duration<double> elapsed = Clock::now() - start;
  std::printf("%d ticks in %.3f s; the hand felt up to %.4f N\n", ticks, elapsed.count(), peak);
}

void simulate(cruor::World& world, cruor_handle stylus, Mailbox& mailbox) {
  constexpr double frame = 1.0 / 60;
  const auto newest_pose = [&] {
    const std::scoped_lock lock(mailbox.mutex);
    return mailbox.pose;
  };
  std::size_t triangles = 0;
  const Clock::time_point start = Clock::now();
  for (int k = 1; k <= 60; ++k) {
    const cruor::View<cruor_surface> surfaces = world.surfaces();
    world.move(stylus, newest_pose(), frame);
    world.begin_step(frame, 0.8 * frame);
    triangles = surfaces[0].triangle_count;  // Draw the last frame here, while the next is made.
    world.fetch_step();
    std::this_thread::sleep_until(start + std::chrono::duration<double>(k * frame));
  }
  std::printf("simulated %.3f s, and drew %zu triangles\n", world.info().time, triangles);
}

}  // namespace

int main() try {
  cruor::World world = cruor::World::parse(scene);
  const cruor_handle stylus = world.find(CRUOR_KIND_TOOL, "stylus");
  cruor_haptic_options options = cruor_haptic_options_default();
  options.gain = 50;
  options.force_limit = 1;

  Mailbox mailbox;
  const std::jthread device(
      [&, haptics = world.haptics(stylus, &options)](const std::stop_token& stop) mutable {
        serve_device(haptics, mailbox, stop);
      });
  simulate(world, stylus, mailbox);
} catch (const cruor::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
