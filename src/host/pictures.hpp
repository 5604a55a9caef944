#pragma once

#include <memory>
#include <optional>

#include "io/scene/scene.hpp"
#include "render/stains.hpp"
#include "render/studio.hpp"
#include "world/saved_state.hpp"

namespace cruor {

/// The stains and the studio of a world that may change. Neither is made until it is wanted.
class Pictures {
 public:
  /// Takes up the stains of a saved state, if it has any, in place of those so far.
  void restore(const SavedState& state, const World& world);
  void save(SavedState& state, const World& world);

  /// Lays stains, if they have been asked for before.
  void keep_up(const World& world);
  const Stains& stains(const World& world);

  /// Has the next picture taken by other cameras and lights.
  void forget_look() { has_look_ = false; }
  Studio& studio(const World& world, const Scene& scene);

 private:
  void renew(const World& world, SavedState marks);

  std::shared_ptr<Stains> stains_;
  std::uint64_t edition_ = 0;  ///< of the world that they are for
  std::optional<Studio> studio_;
  bool is_staged_ = false,
       has_look_ = false;  ///< whether the studio has these stains, and the look
};

}  // namespace cruor
