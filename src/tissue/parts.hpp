#pragma once

#include "tissue/aspirator.hpp"
#include "tissue/cut_patches.hpp"
#include "tissue/loose_pieces.hpp"
#include "tissue/obstacles.hpp"
#include "tissue/soft_tissue.hpp"
#include "tissue/stepper.hpp"
#include "tissue/vasculature.hpp"

namespace cruor {

struct SoftTissue::Parts {
  Parts(const TissueDefinition& definition, const TissueSurroundings& surroundings,
        const std::string& place);

  /// Brings everything else up to date with the voxels, as one new version.
  void finish_edit();
  void gather_loads(std::span<const Vec3d> forces);
  void find_contacts(float duration);
  void wake();
  bool disturbed(float duration);
  void advance(float duration);
  void take_reactions();
  void consider_sleep(float duration);
  /// Removes the pieces that nothing holds and that `doomed(piece, center)` picks.
  template <class Doomed>
  void remove_loose(double RegionVolumes::*entry, Doomed doomed);
  /// Of each piece's mass.
  void find_centers(std::vector<Vec3d>& result) const;

  double element_size;
  Bounds<double> domain;
  std::shared_ptr<const tissue::Voxels> uncut;
  tissue::Voxels grid;
  tissue::Elements body;
  tissue::Boundary boundary;
  tissue::Stepper stepper;
  tissue::CutPatches patches;
  tissue::Vasculature vasculature;
  tissue::Aspirator aspirator;
  std::vector<tissue::Obstacle> obstacles;
  tissue::LoosePieces loose_pieces;
  tissue::Contacts contacts;
  std::vector<tissue::Quad> loads, loads_asleep;
  std::vector<tissue::Quad> start;  ///< the displacement before a step that is taken in parts
  std::vector<tissue::Quad> calm;   ///< the displacement that it has stayed near for `calm_for`
  std::vector<Vec3d> centers;
  std::vector<bool> picked;
  float still_for = 0, calm_for = 0;  ///< s
  int still_steps = 0;
  bool asleep = false;
};

}  // namespace cruor
