#include "world/saved_state.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "world/check.hpp"

namespace cruor {
namespace {

// What makes each the same thing, as far as saved state goes.
auto essence(const Vec3d& v) { return std::tie(v.x, v.y, v.z); }
auto essence(const Box& s) { return std::tie(s.min, s.max); }
auto essence(const Sphere& s) { return std::tie(s.center, s.radius); }
auto essence(const Cylinder& s) { return std::tie(s.from, s.to, s.radius); }
auto essence(const Capsule& s) { return std::tie(s.from, s.to, s.radius); }
auto essence(const Plane& s) { return std::tie(s.point, s.normal); }
auto essence(const MeshKey& k) { return std::tie(k.time, k.mesh); }
auto essence(const MotionKey& k) {
  return std::tie(k.time, k.translate, k.rotate.axis, k.rotate.angle);
}
auto essence(const TissueRegionDefinition& r) { return std::tie(r.shape); }
auto essence(const TissueVesselDefinition& v) { return std::tie(v.path); }
auto essence(const SolidDefinition& s) {
  return std::tie(s.shape, s.hollow, s.deformable, s.sequence, s.of_tissue);
}
auto essence(const TissueEntry& t) {
  return std::tie(t.shape, t.element_size, t.fixed, t.regions, t.vessels);
}
auto essence(const SourceDefinition& s) {
  return std::tie(s.position, s.path, s.on, s.diameter, s.direction);
}
auto essence(const FluidDefinition& f) {
  return std::tie(f.material, f.shape, f.velocity, f.volume, f.from);
}

struct Same {
  template <class T>
  bool operator()(const T& a, const T& b) const {
    if constexpr (requires { essence(a); }) {
      return std::apply(
          [&](const auto&... own) {
            return std::apply([&](const auto&... other) { return ((*this)(own, other) && ...); },
                              essence(b));
          },
          essence(a));
    } else {
      return a == b;
    }
  }
  template <class T>
  bool operator()(const std::vector<T>& a, const std::vector<T>& b) const {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), *this);
  }
  template <class T>
  bool operator()(const std::optional<T>& a, const std::optional<T>& b) const {
    return a && b ? (*this)(*a, *b) : !a && !b;
  }
  bool operator()(const Mesh& a, const Mesh& b) const { return is_same_mesh(a, b); }
  bool operator()(const Shape& a, const Shape& b) const {
    const auto is_b = [&]<class T>(const T& own) { return (*this)(own, std::get<T>(b)); };
    return a.index() == b.index() && std::visit(is_b, a);
  }
};

constexpr Same same;

/// Calls `visit(old, now)` for each old entry that still has one of its name.
template <class Entry, class Visit>
void for_each_kept(const std::vector<Entry>& before, const std::vector<Entry>& after, Visit visit) {
  for (const Entry& old : before) {
    const auto now = std::ranges::find(after, old.name, &Entry::name);
    if (now != after.end()) visit(old, *now);
  }
}

void check_liquid_goes_on(const WorldDefinition& before, const WorldDefinition& after) {
  const char* remedy = "; make a new world for that";
  if (before.spacing != after.spacing)
    throw InputError("spacing", std::string("cannot change once a world is made") + remedy);
  if (before.eye.has_value() != after.eye.has_value() || !same(before.fluids, after.fluids)) {
    throw InputError(before.eye || after.eye ? "eye" : "fluids",
                     std::string("the liquid at the start cannot change afterwards") + remedy);
  }
  const DomainDefinition old = before.domain.value_or(DomainDefinition{});
  const DomainDefinition now = after.domain.value_or(DomainDefinition{});
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_resized = old.min[axis] != now.min[axis] || old.max[axis] != now.max[axis];
    if (old.periodic[axis] != now.periodic[axis] || (old.periodic[axis] && is_resized))
      throw InputError("domain", std::string("its periods cannot change") + remedy);
  }
}

}  // namespace

double time_of(const StateArrays& arrays) {
  double time = -1;
  Archive::reading(arrays)["control"]
      .value("time", time)
      .require(time >= 0 && time <= 10 * max_time, "time");
  return time;
}

bool has_same_form(const TissueEntry& a, const TissueEntry& b) { return same(a, b); }

void forget_changed(SavedState& state, const WorldDefinition& changed) {
  const WorldDefinition& before = state.definition;
  check_liquid_goes_on(before, changed);
  const Archive archive = Archive::writing(state.arrays);

  std::set<std::string> reshaped;
  for_each_kept(before.tissues, changed.tissues, [&](const auto& old, const auto& now) {
    if (!same(old, now)) reshaped.insert(old.name);
  });
  for_each_kept(before.solids, changed.solids, [&](const auto& old, const auto& now) {
    if (!same(old, now)) reshaped.insert(old.name);
    if (reshaped.contains(old.name) || !same(old.motion, now.motion) || !same(old.pivot, now.pivot))
      archive["solids"][old.name]["motion"].forget();
  });
  for (const std::string& name : reshaped) {
    archive["solids"][name]["form"].forget();
    archive["tissues"][name].forget();
  }
  for_each_kept(before.sources, changed.sources, [&](const auto& old, const auto& now) {
    if (old.material != now.material || old.of_tissue != now.of_tissue)
      archive["sources"][old.name].forget();
    if (!same(old, now) || reshaped.contains(old.on))
      archive["sources"][old.name]["opening"].forget();
  });
  for_each_kept(before.tools, changed.tools, [&](const auto& old, const auto& now) {
    if (old.kind != now.kind) archive["tools"][old.name].forget();
  });
}

}  // namespace cruor
