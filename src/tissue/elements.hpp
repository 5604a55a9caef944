#pragma once

#include "math/pose.hpp"
#include "tissue/tissue_definition.hpp"
#include "tissue/voxels.hpp"

namespace cruor::tissue {

/// A node's vector in one register. The fourth float is 0 unless a comment gives it a use.
using Quad = float __attribute__((vector_size(16)));

CRUOR_INLINE Quad to_quad(Vec3f a) { return Quad{a.x, a.y, a.z, 0}; }
CRUOR_INLINE Vec3f to_vector(Quad a) { return {a[0], a[1], a[2]}; }

/// A hexahedron for one connected group of a cell's voxels.
struct Element {
  int cell = -1;   ///< -1 if the entry is unused
  int voxels = 0;  ///< a bit for each corner of the cell
  int held = 0;    ///< the same, for those that are fixed
  std::array<int, 8> nodes{-1, -1, -1, -1, -1, -1, -1, -1};
  Vec3f low{};  ///< its lowest corner at rest
  float mass = 0;
  float modulus = 0, tension = 0;  ///< means over the whole cell, filled or not
  Rotation<float> rotation;        ///< where the next search for it starts
};

struct Node {
  int site = -1;  ///< the cell whose lowest corner it is; -1 if the entry is unused
  int piece = 0;
  float mass = 0;
  bool fixed = false;
  Vec3f support{};  ///< the acceleration by which the surroundings keep up the tension
};

struct Piece {
  double mass = 0;
  bool held = false;
};

/// A point at rest, as a blend of one element's nodes.
struct Blend {
  std::array<int, 8> nodes;
  std::array<float, 8> weights;

  Quad of(const std::vector<Quad>& field) const {
    Quad sum{};
    for (int k = 0; k < 8; ++k) sum += weights[k] * field[nodes[k]];
    return sum;
  }
  void spread(Quad amount, std::vector<Quad>& field) const {
    for (int k = 0; k < 8; ++k) field[nodes[k]] += weights[k] * amount;
  }
};

/// The images of the three axes under a linear map.
struct Gradient {
  Vec3f x, y, z;

  Vec3f operator()(Vec3f a) const { return a.x * x + a.y * y + a.z * z; }
  Vec3f transposed(Vec3f a) const { return {dot(x, a), dot(y, a), dot(z, a)}; }
  Gradient cofactors() const { return {cross(y, z), cross(z, x), cross(x, y)}; }
};

/// The finite elements over the voxels, and how their nodes have moved. Elements share a node only
/// if links join them around it, so a cut parts them with no remeshing.
class Elements {
 public:
  Elements(const TissueDefinition& tissue, const Lattice& lattice);

  Pool<Element> elements;
  Pool<Node> nodes;
  std::vector<Piece> pieces;
  std::vector<Quad> displacement, velocity;
  std::vector<Quad> before;  ///< the displacement at the start of the last step

  /// Catches up with the voxels that have changed, and tells each voxel its element.
  void follow(Voxels& grid);

  void exchange(const Archive& archive, Voxels& grid);

  Blend blend(int element, Vec3f rest) const {
    const Element& own = elements[element];
    const Vec3f high = times(rest - own.low, per_cell_), low = splat(1.0F) - high;
    const float rows[4] = {low.y * low.z, high.y * low.z, low.y * high.z, high.y * high.z};
    Blend result{own.nodes, {}};
    for (int k = 0; k < 8; ++k) result.weights[k] = (has_bit(k, 0) ? high.x : low.x) * rows[k / 2];
    return result;
  }
  Vec3f position(int element, Vec3f rest) const {
    return rest + to_vector(blend(element, rest).of(displacement));
  }
  Vec3f center(int element) const { return position(element, elements[element].low + half_cell_); }
  /// The deformation gradient at its centre.
  Gradient gradient(int element) const;
  /// No point of the element is farther than this from its centre, now or before the last step.
  float radius(int element) const;

  int piece_of(int element) const { return nodes[elements[element].nodes[0]].piece; }
  /// A crumb is too light for its contacts, and would chatter and keep the tissue awake. So it
  /// has none, and falls until it is lost.
  bool is_crumb(const Piece& piece) const {
    return !piece.held && piece.mass < crumb_mass_ && pieces.size() > 1;
  }
  /// Whether blood reaches it.
  bool supplied(int element) const { return !anchored_ || pieces[piece_of(element)].held; }

 private:
  struct Material {
    float modulus, tension;
  };

  void split_cell(Voxels& grid, int cell);
  void weigh(const Voxels& grid, Element& element) const;
  void split_site(const Voxels& grid, int site);
  int copy_node(int node, int site);
  void recount();
  /// Gives an element that has been read its voxels and its mass. Returns the first voxel.
  int claim_voxels(const Archive& archive, Voxels& grid, int index);

  std::vector<Material> materials_;  ///< of each region
  float density_;
  float crumb_mass_;  ///< of two full elements
  bool anchored_;
  Vec3f half_cell_, per_cell_;
  std::vector<int> cells_, sites_, parents_;
};

}  // namespace cruor::tissue
