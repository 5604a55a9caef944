#pragma once

#include <cruor/cruor.h>

#include <array>
#include <string>
#include <vector>

#include "render/picture.hpp"
#include "world/world.hpp"

namespace cruor::capi {

/// What each reading function last gave the host pointers into.
struct Views {
  std::array<std::vector<cruor_handle>, CRUOR_KIND_LIGHT + 1> lists;
  MaterialDefinition material;
  std::string scene;
  std::vector<cruor_ledger_row> ledger;
  std::vector<cruor_burn> burns;
  std::vector<Vec3d> vertex_forces;

  struct {
    std::vector<Particle> held;
    std::vector<cruor_handle> materials;
  } particles;

  struct {
    std::vector<SurfaceMesh> held;
    std::vector<std::vector<cruor_handle>> materials;
    std::vector<cruor_surface> shown;
  } surfaces;

  struct {
    std::vector<cruor_reading> entries;
    std::vector<cruor_break_margin> breaks;
    std::vector<double> vent_volumes;
    cruor_eye_reading eye;
  } readings;

  struct {
    Operation held;
    std::vector<cruor_tissue_reading> tissues;
  } operation;

  struct {
    std::vector<cruor_stain> lasting, film;
  } stains;

  struct {
    DeformedSolid held;
    std::vector<cruor_vessel_run> vessels;
  } mesh;

  struct {
    std::vector<Picture> held;
    std::vector<cruor_handle> objects;
    std::vector<cruor_picture> shown;
  } pictures;
};

}  // namespace cruor::capi
