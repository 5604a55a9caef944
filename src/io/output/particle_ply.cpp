#include "io/output/particle_ply.hpp"

#include <fmt/core.h>

#include "io/output/raw_bytes.hpp"

namespace cruor {

std::string particle_ply(std::span<const Particle> particles) {
  std::string file = fmt::format(R"(ply
format binary_little_endian 1.0
element vertex {}
property float x
property float y
property float z
property float vx
property float vy
property float vz
property uint id
property uchar material
end_header
)",
                                 particles.size());
  for (const Particle& particle : particles) {
    append_raw(file, cast<float>(particle.position), particle.velocity, particle.id,
               particle.material);
  }
  return file;
}

}  // namespace cruor
