#pragma once

#include <memory>

#include "backend/arena.hpp"

namespace cruor {

/// A copy of the particles in a back end's memory, in the order of `World::particles`. It may
/// outlive its world. Only the plain back end needs it dropped on the thread that uses that world.
struct DeviceParticles {
  explicit DeviceParticles(std::shared_ptr<Backend> owner)
      : backend(std::move(owner)), memory(*backend) {}

  std::shared_ptr<Backend> backend;
  Arena memory;
  std::size_t count = 0;
  Vec3d origin{};              ///< m
  Record* position = nullptr;  ///< m from the origin, and the pressure in Pa
  Record* velocity = nullptr;  ///< m/s, without a jet's reserve; its scalar means nothing here
  std::uint32_t* id = nullptr;
  std::uint8_t* material = nullptr;
};

}  // namespace cruor
