// Surface extraction, compiled once for each instruction set. As in target.cpp, keep containers
// out.

#include "backend/cpu/packer.hpp"
#include "backend/cpu/targets.hpp"
#include "backend/invoke.hpp"
#include "surface/passes.hpp"

namespace cruor::CRUOR_TARGET {
namespace {

/// See SingleLane.
struct VectorLane {
  using Real = Lanes;
  static constexpr int width = CRUOR_TARGET::width;

  static CRUOR_INLINE Lanes index() { return hn::Iota(Floats(), 0); }
  static CRUOR_INLINE Lanes load(const float* from) { return hn::LoadU(Floats(), from); }
  static CRUOR_INLINE void store(float* to, Lanes value) { hn::StoreU(value.raw, Floats(), to); }
  static CRUOR_INLINE unsigned bits(Mask mask) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(Floats(), mask.bits, bytes);
    return bytes[0] | unsigned{bytes[1]} << 8U;
  }
  static CRUOR_INLINE int pack(Mask chosen, int first, int end, int* to) {
    const Packer packer(hn::And(chosen.bits, first_lanes(end - first).bits));
    packer.store(hn::Add(hn::Iota(Ints(), 0), hn::Set(Ints(), first)), Ints(), to);
    return packer.count();
  }
};

}  // namespace

void mesh(const CpuContext& context, MeshingPass name, const Meshing& shared, int count) {
  launch_pass<VectorLane>(name, [&](const auto& pass) {
    const Timed timed(context.profile, pass.name);
    share_out(context, count, [&](int part, int /*first*/, int /*end*/) {
      const Meshing meshing = shared;
      take_turns(
          context, count, part, [&](int i) __attribute__((flatten)) { pass(meshing, i); });
    });
  });
}

}  // namespace cruor::CRUOR_TARGET
