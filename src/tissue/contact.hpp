#pragma once

#include <optional>

#include "tissue/elements.hpp"

namespace cruor::tissue {

/// A point of the surface that must end the step in front of a plane. Stiff springs hold it there.
struct Contact {
  std::uint64_t key = 0;  ///< the same from step to step
  Blend point;
  std::optional<Blend> other;  ///< what carries the plane, if that is tissue too
  int obstacle = -1;           ///< or else this
  Vec3f position{}, normal{};
  float gap = 0;  ///< that the step would end with, if the tissue stood still
  float stiffness = 0;
  /// Coulomb friction, as the spring that gives its force at the slip that is expected.
  float drag = 0;
  Vec3f carried{};  ///< the move that would leave that spring slack
  bool pressed = false;

  Vec3f tangential(Vec3f a) const { return a - dot(normal, a) * normal; }

  /// The point's move, relative to the other tissue's.
  Vec3f move_in(const std::vector<Quad>& moves) const {
    return to_vector(other ? point.of(moves) - other->of(moves) : point.of(moves));
  }
  void spread(Vec3f amount, std::vector<Quad>& forces) const {
    point.spread(to_quad(amount), forces);
    if (other) other->spread(to_quad(-amount), forces);
  }

  /// The part of the force that resists the move.
  Vec3f resistance(Vec3f move) const {
    return drag * tangential(move) + (pressed ? stiffness : 0) * dot(normal, move) * normal;
  }
  Vec3f force(Vec3f move) const {
    return (pressed ? -stiffness * gap : 0) * normal + drag * tangential(carried) -
           resistance(move);
  }
};

/// In N/m. Over one face, they are forty times as stiff as the element under it.
inline float contact_stiffness(const Element& element, const Lattice& lattice) {
  return 20 * element.modulus * lattice.width();
}

/// One step's contacts, and the grip that each had in the step before.
class Contacts {
 public:
  std::vector<Contact> list;

  /// `expected` is its move at its present speed.
  void add(Contact contact, float friction, Vec3f expected);

  /// Keeps the state of each spring, without which a grip would creep.
  void remember(const std::vector<Quad>& moves);

  void exchange(const Archive& archive);

 private:
  struct Grip {
    std::uint64_t key;
    float squash;   ///< of the spring along the normal
    Vec3f stretch;  ///< of the one across it
  };

  std::vector<Grip> grips_;  ///< in order of key
};

}  // namespace cruor::tissue
