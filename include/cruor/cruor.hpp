// Ownership and exceptions over the C interface, for C++17 and later. cruor.h explains each call.
#ifndef CRUOR_CRUOR_HPP
#define CRUOR_CRUOR_HPP

#include <cruor/cruor.h>

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string_view>

// The inner namespace keeps these symbols apart from the engine's own.
namespace cruor {
inline namespace api {

class Error : public std::runtime_error {
 public:
  explicit Error(cruor_status status) : std::runtime_error(cruor_last_error()), status_(status) {}
  cruor_status status() const { return status_; }

 private:
  cruor_status status_;
};

inline void check(cruor_status status) {
  if (status != CRUOR_OK) throw Error(status);
}

/// An array that something else owns, such as a vector, or a world.
template <class T>
class View {
 public:
  View() = default;
  View(const T* items, std::size_t count) : items_(items), count_(count) {}
  View(std::initializer_list<T> items) : View(items.begin(), items.size()) {}
  template <class Array, class = decltype(std::data(std::declval<const Array&>()))>
  View(const Array& items) : View(std::data(items), std::size(items)) {}

  const T* data() const { return items_; }
  std::size_t size() const { return count_; }
  bool empty() const { return count_ == 0; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + count_; }
  const T& operator[](std::size_t index) const { return items_[index]; }

 private:
  const T* items_ = nullptr;
  std::size_t count_ = 0;
};

/// Each of the form PATH=VALUE.
using Edits = View<const char*>;

namespace detail {

/// What a C function leaves in its last argument.
template <class Result, class Function, class... Arguments>
Result get(Function function, Arguments... arguments) {
  Result result{};
  check(function(arguments..., &result));
  return result;
}

/// The array that it leaves in its last two.
template <class Item, class Function, class... Arguments>
View<Item> list(Function function, Arguments... arguments) {
  const Item* items = nullptr;
  std::size_t count = 0;
  check(function(arguments..., &items, &count));
  return {items, count};
}

/// Owns a C object. It can be moved, but not copied.
template <class Object, auto destroy>
class Owner {
 public:
  explicit Owner(Object* object) : object_(object) {}

  /// For the C functions.
  Object* get() const { return object_.get(); }

 private:
  struct Destroy {
    void operator()(Object* object) const { destroy(object); }
  };
  std::unique_ptr<Object, Destroy> object_;
};

}  // namespace detail

class Snapshot : public detail::Owner<cruor_snapshot, cruor_snapshot_destroy> {
 public:
  using Owner::Owner;

  static Snapshot load(const char* file) {
    return Snapshot(detail::get<cruor_snapshot*>(cruor_snapshot_load, file));
  }
  static Snapshot decode(std::string_view bytes) {
    return Snapshot(
        detail::get<cruor_snapshot*>(cruor_snapshot_decode, bytes.data(), bytes.size()));
  }

  void save(const char* file) const { check(cruor_snapshot_save(get(), file)); }
  std::string_view encode() const {
    const void* bytes = nullptr;
    const auto size = detail::get<std::size_t>(cruor_snapshot_encode, get(), &bytes);
    return {static_cast<const char*>(bytes), size};
  }
};

class Haptics : public detail::Owner<cruor_haptics, cruor_haptics_close> {
 public:
  using Owner::Owner;

  /// A device's loop must not throw, so unusable input gives a wrench of zero.
  cruor_wrench query(const cruor_pose& pose, cruor_vec3 velocity, cruor_vec3 spin = {}) noexcept {
    cruor_wrench wrench;
    cruor_haptics_query(get(), &pose, velocity, spin, &wrench);
    return wrench;
  }
};

class World : public detail::Owner<cruor_world, cruor_world_destroy> {
  template <class Result, class Function, class... Arguments>
  Result ask(Function function, Arguments... arguments) {
    return detail::get<Result>(function, get(), arguments...);
  }
  template <class Item, class Function, class... Arguments>
  View<Item> ask_list(Function function, Arguments... arguments) {
    return detail::list<Item>(function, get(), arguments...);
  }
  static const cruor_vec3* one_for_each(View<cruor_vec3> items, std::size_t count) {
    if (items.empty()) return nullptr;
    if (items.size() != count) throw std::invalid_argument("the arrays differ in length");
    return items.data();
  }

 public:
  using Handle = cruor_handle;
  using Owner::Owner;

  static World create(const cruor_world_def& def, const cruor_execution* execution = nullptr) {
    return World(detail::get<cruor_world*>(cruor_world_create, &def, execution));
  }
  static World load(const char* scene_file, Edits edits = {},
                    const cruor_execution* execution = nullptr) {
    return World(detail::get<cruor_world*>(cruor_world_load, scene_file, edits.data(), edits.size(),
                                           execution));
  }
  static World parse(const char* json, Edits edits = {}, const cruor_execution* execution = nullptr,
                     const cruor_files* files = nullptr) {
    return World(detail::get<cruor_world*>(cruor_world_parse, json, files, edits.data(),
                                           edits.size(), execution));
  }
  static World resume(const Snapshot& snapshot, Edits edits = {},
                      const cruor_execution* execution = nullptr) {
    return World(detail::get<cruor_world*>(cruor_world_resume, snapshot.get(), edits.data(),
                                           edits.size(), execution));
  }

  cruor_progress step(double seconds, double budget = CRUOR_UNSET) {
    return ask<cruor_progress>(cruor_world_step_within, seconds, budget);
  }
  void step_frame() { check(cruor_world_step_frame(get())); }
  void run_to(double time) { check(cruor_world_run_to(get(), time)); }
  void begin_step(double seconds, double budget = CRUOR_UNSET) {
    check(cruor_world_begin_step(get(), seconds, budget));
  }
  bool poll_step() { return ask<bool>(cruor_world_poll_step); }
  void cancel_step() { check(cruor_world_cancel_step(get())); }
  cruor_progress fetch_step() { return ask<cruor_progress>(cruor_world_fetch_step); }

  Handle find(cruor_kind kind, const char* name) {
    return ask<Handle>(cruor_world_find, kind, name);
  }
  View<Handle> list(cruor_kind kind) { return ask_list<Handle>(cruor_world_list, kind); }
  const char* name(Handle entry) { return ask<const char*>(cruor_entry_describe, entry, nullptr); }
  cruor_kind kind(Handle entry) {
    cruor_kind found = 0;
    check(cruor_entry_describe(get(), entry, &found, nullptr));
    return found;
  }

  Handle add(const cruor_material_def& def) { return ask<Handle>(cruor_world_add_material, &def); }
  Handle add(const cruor_solid_def& def) { return ask<Handle>(cruor_world_add_solid, &def); }
  Handle add(const cruor_source_def& def) { return ask<Handle>(cruor_world_add_source, &def); }
  Handle add(const cruor_tool_def& def) { return ask<Handle>(cruor_world_add_tool, &def); }
  Handle add(const cruor_drain_def& def) { return ask<Handle>(cruor_world_add_drain, &def); }
  Handle add(const cruor_probe_def& def) { return ask<Handle>(cruor_world_add_probe, &def); }
  Handle add(const cruor_tissue_def& def) { return ask<Handle>(cruor_world_add_tissue, &def); }
  Handle add(const cruor_camera_def& def) { return ask<Handle>(cruor_world_add_camera, &def); }
  void add_json(const char* json, const cruor_files* files = nullptr) {
    check(cruor_world_add_json(get(), json, files));
  }
  std::size_t add_fluid(const cruor_fluid_def& def) {
    return ask<std::size_t>(cruor_world_add_fluid, &def);
  }
  std::size_t add_particles(const char* material, View<cruor_vec3> positions,
                            View<cruor_vec3> velocities = {}) {
    return ask<std::size_t>(cruor_world_add_particles, material, positions.data(),
                            one_for_each(velocities, positions.size()), positions.size());
  }
  std::size_t remove_liquid(const cruor_shape* shape = nullptr, const char* material = nullptr) {
    return ask<std::size_t>(cruor_world_remove_liquid, shape, material);
  }
  void remove(Handle entry) { check(cruor_entry_remove(get(), entry)); }

  void set(Edits edits) { check(cruor_world_set(get(), edits.data(), edits.size())); }
  void set_gravity(cruor_vec3 gravity) { check(cruor_world_set_gravity(get(), gravity)); }
  void set_interface(const cruor_interface_def& def) {
    check(cruor_world_set_interface(get(), &def));
  }
  cruor_material_def material(Handle entry) {
    return ask<cruor_material_def>(cruor_material_get, entry);
  }
  void set_material(Handle entry, const cruor_material_def& def) {
    check(cruor_material_set(get(), entry, &def));
  }
  void set_activation(Handle entry, double activation) {
    check(cruor_entry_set_activation(get(), entry, activation));
  }
  void set_flow_rate(Handle entry, double flow_rate) {
    check(cruor_entry_set_flow_rate(get(), entry, flow_rate));
  }
  void set_pressure(Handle entry, double pressure) {
    check(cruor_entry_set_pressure(get(), entry, pressure));
  }
  void set_power(Handle entry, double power) { check(cruor_entry_set_power(get(), entry, power)); }
  cruor_pose pose(Handle solid) { return ask<cruor_pose>(cruor_solid_get_pose, solid); }
  cruor_vec3 pivot(Handle solid) { return ask<cruor_vec3>(cruor_solid_get_pivot, solid); }
  void move(Handle solid, const cruor_pose& to, double seconds) {
    check(cruor_solid_move(get(), solid, &to, seconds));
  }
  void teleport(Handle solid, const cruor_pose& to) {
    check(cruor_solid_teleport(get(), solid, &to));
  }
  void deform(Handle solid, View<cruor_vec3> vertices, double seconds) {
    check(cruor_solid_deform(get(), solid, vertices.data(), vertices.size(), seconds));
  }
  void remesh(Handle solid, const cruor_mesh& to, View<cruor_vec3> rest = {}) {
    check(cruor_solid_remesh(get(), solid, &to, one_for_each(rest, to.vertex_count)));
  }
  void aim(Handle camera, cruor_vec3 position, cruor_vec3 target, const cruor_vec3* up = nullptr) {
    check(cruor_camera_aim(get(), camera, position, target, up));
  }

  cruor_info info() { return ask<cruor_info>(cruor_world_read_info); }
  cruor_statistics statistics() { return ask<cruor_statistics>(cruor_world_read_statistics); }
  uint64_t hash() { return ask<uint64_t>(cruor_world_read_hash); }
  const char* scene(const char* directory = nullptr) {
    return ask<const char*>(cruor_world_read_scene, directory);
  }
  /// A particle's material is an index into list(CRUOR_KIND_MATERIAL).
  View<cruor_particle> particles() {
    const auto all = ask<cruor_particles>(cruor_world_read_particles);
    return {all.particles, all.count};
  }
  View<cruor_surface> surfaces(const cruor_surface_options* options = nullptr) {
    return ask_list<cruor_surface>(cruor_world_read_surfaces, options);
  }
  View<cruor_ledger_row> ledger() { return ask_list<cruor_ledger_row>(cruor_world_read_ledger); }
  cruor_readings take_readings() { return ask<cruor_readings>(cruor_world_take_readings); }
  cruor_operation operation() { return ask<cruor_operation>(cruor_world_read_operation); }
  cruor_stains stains() { return ask<cruor_stains>(cruor_world_read_stains); }
  View<cruor_burn> burns() { return ask_list<cruor_burn>(cruor_world_read_burns); }
  View<cruor_picture> render() { return ask_list<cruor_picture>(cruor_world_render); }
  cruor_solid_mesh mesh(Handle solid) {
    return ask<cruor_solid_mesh>(cruor_solid_read_mesh, solid);
  }
  View<cruor_vec3> vertex_forces(Handle solid) {
    return ask_list<cruor_vec3>(cruor_solid_read_vertex_forces, solid);
  }
  double distance(Handle solid, cruor_vec3 point, cruor_vec3* normal = nullptr) {
    return ask<double>(cruor_solid_nearest, solid, point, normal);
  }

  Haptics haptics(Handle solid, const cruor_haptic_options* options = nullptr) {
    return Haptics(ask<cruor_haptics*>(cruor_haptics_open, solid, options));
  }
  Snapshot snapshot() { return Snapshot(ask<cruor_snapshot*>(cruor_snapshot_take)); }
  void restore(const Snapshot& from, Edits edits = {}) {
    check(cruor_world_restore(get(), from.get(), edits.data(), edits.size()));
  }
};

}  // namespace api
}  // namespace cruor

#endif
