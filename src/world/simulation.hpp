#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "backend/arena.hpp"
#include "world/layout.hpp"

namespace cruor {

/// A copy on the host of the state that lasts between steps, removed particles included.
struct HostParticles {
  std::vector<Record> position, velocity;
  std::vector<float> warm_start, correction;
  std::vector<std::uint32_t> id;
  std::vector<std::uint8_t> material;
  std::vector<Blend> blend;  ///< this and the rest may be empty
  std::vector<Record> displacement, rotation, reserve;
  std::vector<Condition> condition;

  /// Calls `visit` with each array, and with the same array of each of `others`.
  template <class Visit, class... Others>
  void for_each_array(Visit visit, Others&... others) {
    visit(position, others.position...);
    visit(velocity, others.velocity...);
    visit(warm_start, others.warm_start...);
    visit(correction, others.correction...);
    visit(id, others.id...);
    visit(material, others.material...);
    visit(blend, others.blend...);
    visit(displacement, others.displacement...);
    visit(rotation, others.rotation...);
    visit(reserve, others.reserve...);
    visit(condition, others.condition...);
  }

  void add(Vec3f at, std::uint32_t new_id, std::size_t material_index, Vec3f speed = {}) {
    position.push_back({{at, 0}});
    velocity.push_back({{speed, 0}});
    warm_start.push_back(0);
    correction.push_back(0);
    id.push_back(new_id);
    material.push_back(static_cast<std::uint8_t>(material_index));
  }
};

/// A world's state in a back end's memory. It runs steps there, and makes room when they ask for
/// it.
class Simulation {
 public:
  Simulation(const Layout& layout, const Execution& execution);

  /// How many particles the back end's memory holds.
  std::size_t most_particles() const;

  /// Arrays that are left empty are zeroed.
  void set_particles(HostParticles particles);
  HostParticles particles(int first, int count) const;
  HostParticles particles() const { return particles(0, control_.stored); }

  /// Adds some, and eases their overlaps with each other, with walls, and with
  /// the liquid that is there.
  void add_particles(HostParticles added);

  /// Takes `particles()` back after the host has moved some, and eases their overlaps.
  void resettle(HostParticles moved);

  /// Makes each particle look for walls again, and allow that it may be inside one.
  void forget_clearances();

  void exchange(const Archive& archive, const Layout& layout);

  /// Takes a step towards `end_time`, or as many as the back end likes to queue.
  void step_towards(double end_time);

  /// Each takes up what has changed in the layout.
  void update_materials(const Layout& layout);
  void update_motion(const Layout& layout, int solid);

  /// In a domain that is not periodic.
  void set_gravity(Vec3f gravity);

  /// Removes the live particles at some indices of `particles()`, and books them as drained.
  void drain(const std::vector<int>& indices);

  template <class T>
  std::vector<T> copy_of(const List<T>& list) const {
    return download(*backend_, list.items, list.count);
  }

  /// Changes a value in the back end's memory.
  template <class T>
  void set(T* held, const T& value) {
    backend_->upload(held, &value, sizeof value);
  }

  std::size_t memory() const {
    return scene_memory_.bytes() + particle_memory_.bytes() + list_memory_.bytes();
  }
  /// Throws if making room failed half way.
  void check_whole() const;

  const Control& control() const { return control_; }
  const State& state() const { return state_; }
  Backend& backend() const { return *backend_; }
  std::shared_ptr<Backend> shared_backend() const { return backend_; }

  /// The totals, summed over their stripes. Impulses wrap around, so use only their differences.
  std::vector<std::uint64_t> totals() const;
  void set_totals(std::vector<std::uint64_t> totals);

 private:
  /// Eases overlaps among the particles and with walls, in no time. It leaves them at rest. It
  /// gives up at once, and returns false, if no particle is compressed by `harmless`.
  bool settle(float harmless);
  /// The same for a copy, of which only the positions change. It spoils the back end's own.
  void ease(HostParticles& some, float harmless);
  void reserve(std::size_t particles);
  void make_lists(std::size_t capacity);
  void take_steps(int count);

  std::shared_ptr<Backend> backend_;
  Arena scene_memory_, particle_memory_, list_memory_;
  State state_{};
  Control control_;
  std::map<int, Keyframe*> live_keys_;  ///< two for each solid that the host has moved
};

}  // namespace cruor
