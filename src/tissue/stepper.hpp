#pragma once

#include "tissue/contact.hpp"
#include "tissue/elasticity.hpp"

namespace cruor::tissue {

/// Backward Euler, with one linear solve a step by preconditioned conjugate gradients.
class Stepper {
 public:
  Stepper(const TissueDefinition& tissue, const Lattice& lattice, Vec3f gravity, JobSystem* jobs);

  /// Finds the loads by which the surroundings hold the given shape against its own tension.
  void balance(Elements& body);
  /// Call it whenever the elements have changed.
  void arrange(const Elements& body) { elasticity_.arrange(body); }
  void set_gravity(Vec3f gravity) { gravity_ = gravity; }

  /// `loads` are forces on the nodes. Leaves each contact pressed or not.
  void step(Elements& body, float duration, const std::vector<Quad>& loads,
            std::vector<Contact>& contacts);

  /// How far gravity alone can move any of it in one step.
  float fall(const Elements& body, float duration) const {
    const bool weighs = sags_ || !std::ranges::all_of(body.pieces, &Piece::held);
    return weighs ? length(gravity_) * square(duration) : 0;
  }

  /// Of each node, in the last step.
  const std::vector<Quad>& moves() const { return moves_; }
  int iterations() const { return iterations_; }
  int inverted() const { return inverted_; }

 private:
  /// A piece that nothing holds. Its translation is solved for apart, as Jacobi barely feels it.
  struct Drift {
    Quad stiffness, sum;
  };

  void set_up(Elements& body, float duration, const std::vector<Quad>& loads);
  void add_contacts(const Elements& body, const std::vector<Contact>& contacts, float duration);
  void multiply(const std::vector<Quad>& moves, const std::vector<Contact>& contacts);
  float precondition(const Elements& body);
  void descend(const Elements& body, const std::vector<Contact>& contacts, float& enough);
  float safe_share(const Elements& body) const;

  Elasticity elasticity_;
  Vec3f gravity_;
  bool sags_;
  Vec3f cell_;
  int iterations_ = 0, inverted_ = 0;
  std::vector<Quad> forces_, moves_, residual_, search_, product_, correction_, scaling_;
  std::vector<float> inertia_;  ///< mass over the step squared
  std::vector<int> loose_nodes_;
  std::vector<Drift> drifts_;  ///< for each piece
};

}  // namespace cruor::tissue
