#include "host/pictures.hpp"

#include <utility>

namespace cruor {

void Pictures::renew(const World& world, SavedState marks) {
  forget_changed(marks, world.definition());
  auto stains = std::make_shared<Stains>(world);
  stains->exchange(Archive::reading(marks.arrays));
  stains_ = std::move(stains);
  edition_ = world.edition();
  is_staged_ = false;
}

void Pictures::restore(const SavedState& state, const World& world) {
  const bool were_wanted = std::exchange(stains_, nullptr) != nullptr;
  if (were_wanted || !Archive::reading(state.arrays)["stains"].is_missing()) renew(world, state);
}

void Pictures::save(SavedState& state, const World& world) {
  keep_up(world);
  if (stains_) stains_->exchange(Archive::writing(state.arrays));
}

void Pictures::keep_up(const World& world) {
  if (!stains_) return;
  if (edition_ != world.edition()) {
    SavedState marks{stains_->layout().definition};
    stains_->exchange(Archive::writing(marks.arrays));
    renew(world, std::move(marks));
  }
  stains_->update(world);
}

const Stains& Pictures::stains(const World& world) {
  if (!stains_) renew(world, {world.definition()});
  keep_up(world);
  return *stains_;
}

Studio& Pictures::studio(const World& world, const Scene& scene) {
  stains(world);
  if (!studio_) {
    studio_.emplace(stains_, scene.look, scene.duration);
  } else {
    if (!is_staged_) studio_->restage(stains_, has_look_);
    if (!has_look_) studio_->set_look(scene.look, scene.duration);
  }
  is_staged_ = has_look_ = true;
  return *studio_;
}

}  // namespace cruor
