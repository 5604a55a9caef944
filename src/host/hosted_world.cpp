#include "host/hosted_world.hpp"

#include <algorithm>

#include "host/frames.hpp"
#include "host/pictures.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

std::optional<WorldDefinition> change_between(const Scene& before, const Scene& after) {
  if (before.origin == after.origin || has_same_world(before, after)) return {};
  return after.world;
}

Scene after_edits(const Scene& scene, const std::vector<std::string>& edits) {
  return edits.empty() ? scene : edit_scene(scene, edits);
}

std::size_t given_fluids(const Scene& scene) {
  return std::ranges::count(scene.world.fluids, false, &FluidDefinition::of_eye);
}

/// Takes out of a scene the fluids that it has after those of another.
std::vector<FluidDefinition> take_new_fluids(Scene& scene, const Scene& before) {
  std::vector<FluidDefinition> fluids;
  for (std::size_t k = given_fluids(before); k < given_fluids(scene); ++k)
    fluids.push_back(scene.world.fluids[k]);
  const std::string removal = indexed("fluids", given_fluids(before)) + "=null";
  scene = after_edits(scene, std::vector(fluids.size(), removal));
  return fluids;
}

}  // namespace

struct HostedWorld::Parts {
  Scene scene;  ///< as of its last change; the world may have been given other values since
  World world;
  Pictures pictures;
};

HostedWorld::HostedWorld(const Scene& scene, const Execution& execution) {
  const Scene whole = scene.origin ? scene : complete_scene(scene);
  parts_ = std::make_unique<Parts>(
      Parts{whole, locating(whole, [&] { return World(whole.world, execution); })});
}

HostedWorld::HostedWorld(const Snapshot& snapshot, const std::vector<std::string>& edits,
                         const Execution& execution)
    : HostedWorld(snapshot, after_edits(snapshot.scene, edits), execution) {}

HostedWorld::HostedWorld(const Snapshot& snapshot, const Scene& scene, const Execution& execution) {
  const std::optional<WorldDefinition> changed = change_between(snapshot.scene, scene);
  parts_ = std::make_unique<Parts>(
      Parts{scene, locating(scene, [&] { return World(*snapshot.state, changed, execution); })});
  parts_->pictures.restore(*snapshot.state, parts_->world);
}

HostedWorld::HostedWorld(HostedWorld&&) noexcept = default;
HostedWorld& HostedWorld::operator=(HostedWorld&&) noexcept = default;
HostedWorld::~HostedWorld() = default;

World& HostedWorld::world() { return parts_->world; }
const World& HostedWorld::world() const { return parts_->world; }
Scene HostedWorld::scene() const { return follow_world(parts_->scene, world().definition()); }

bool HostedWorld::advance(double interval, const std::function<bool()>& keep_going) {
  const bool is_done = world().advance(interval, keep_going);
  parts_->pictures.keep_up(world());
  return is_done;
}

bool HostedWorld::advance_frame(const std::function<bool()>& keep_going) {
  const Scene& scene = parts_->scene;
  const double now = world().time();
  const double next = time_of_frame(frame_after(now, scene.frame_rate), scene.frame_rate);
  return run_to(has_come(scene.duration, now) ? next : min(next, scene.duration), keep_going);
}

bool HostedWorld::run_to(double time, const std::function<bool()>& keep_going) {
  if (!(time >= 0 && has_come(world().time(), time) && time <= max_time))
    check_range("time", time, {world().time(), max_time, "s"});
  const double rate = parts_->scene.frame_rate;
  while (!has_come(time, world().time())) {
    const double next = time_of_frame(frame_after(world().time(), rate), rate);
    if (!world().advance_to(min(next, time), keep_going)) return false;
    parts_->pictures.keep_up(world());
  }
  return true;
}

void HostedWorld::change_to(Scene next, const Scene& now) {
  const std::vector<FluidDefinition> poured = take_new_fluids(next, now);
  const std::optional<WorldDefinition> changed = change_between(now, next);
  const bool keeps_look = has_same_look(now, next);
  locating(next, [&] {
    if (changed || poured.size() > 1) {
      world().redefine(changed.value_or(world().definition()), poured);
    } else if (!poured.empty()) {
      world().pour(poured.front());
    }
  });
  parts_->scene = std::move(next);
  if (!keeps_look) parts_->pictures.forget_look();
}

void HostedWorld::edit(const std::function<void(Scene&)>& change) {
  const Scene now = scene();
  Scene given = as_given(now);
  change(given);
  change_to(complete_scene(std::move(given)), now);
}

void HostedWorld::add(const SceneText& part) {
  const Scene now = scene();
  change_to(extend_scene(now, part), now);
}

void HostedWorld::set(const std::vector<std::string>& edits) {
  const Scene now = scene();
  change_to(edit_scene(now, edits), now);
}

void HostedWorld::remove(const std::string& name) {
  const Scene now = scene(), given = as_given(now);
  std::vector<std::string> names, paths;
  const auto look_in = [&](const char* list, const auto& entries) {
    for (std::size_t k = 0; k < entries.size(); ++k) {
      if (names.emplace_back(entries[k].name) == name) paths.push_back(indexed(list, k));
      if constexpr (requires { entries[k].on; }) {
        if (!name.empty() && entries[k].on == name)
          throw InputError(name, "carries " + in_quotes(entries[k].name) + "; remove that first");
      }
    }
  };
  look_in("solids", given.world.solids);
  look_in("sources", given.world.sources);
  look_in("tissues", given.world.tissues);
  look_in("tools", given.world.tools);
  look_in("drains", given.world.drains);
  look_in("probes", given.world.probes);
  look_in("cameras", given.look.cameras);
  look_in("lights", given.look.lights);
  if (paths.empty()) throw InputError("", unknown_name("entry", name, names));
  change_to(edit_scene(now, {paths.front() + "=null"}), now);
}

Snapshot HostedWorld::snapshot() const {
  auto state = std::make_shared<SavedState>(world().save());
  parts_->pictures.save(*state, world());
  return {scene(), std::move(state)};
}

void HostedWorld::restore(const Snapshot& snapshot, const std::vector<std::string>& edits) {
  Scene next = after_edits(snapshot.scene, edits);
  const bool keeps_look =
      has_same_look(parts_->scene, next) && parts_->scene.world.spacing == next.world.spacing;
  locating(next, [&] { world().restore(*snapshot.state, change_between(snapshot.scene, next)); });
  parts_->scene = std::move(next);
  parts_->pictures.restore(*snapshot.state, world());
  if (!keeps_look) parts_->pictures.forget_look();
}

Studio& HostedWorld::studio() { return parts_->pictures.studio(world(), parts_->scene); }

std::vector<Picture> HostedWorld::render() {
  return studio().shoot(world(), parts_->scene.surface);
}

std::vector<std::string> HostedWorld::camera_names() const {
  return cruor::camera_names(parts_->scene.look);
}

StainMarks HostedWorld::stains() {
  const Stains& own = parts_->pictures.stains(world());
  StainMarks marks{own.lasting(), own.film()};
  std::ranges::copy(own.carriers().at_rest(), std::back_inserter(marks.lasting));
  std::ranges::stable_sort(marks.lasting, {}, &StainMark::solid);
  return marks;
}

}  // namespace cruor
