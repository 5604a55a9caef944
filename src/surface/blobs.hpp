#pragma once

#include "surface/mirrors.hpp"

// Each image's kernel. It has the volume of a particle, and the shape of the images around it
// (Yu and Turk 2013): wide in the bulk, flat in a film, long in a thread, and small on its own.
namespace cruor {

/// The kernel (1 - r^2)^3 has this peak when its integral is 1, and this variance along an axis.
inline constexpr float unit_peak = static_cast<float>(315 / (64 * pi)), unit_variance = 1.0F / 11;

inline constexpr float round_radius = 2;  ///< of isotropic kernels
inline constexpr float bulk_radius = 2.4F, least_radius = 1.1F;

CRUOR_INLINE float blob_reach(const Meshing& meshing) {
  return meshing.anisotropic ? meshing.tune[0] : round_radius;
}

/// Calls `visit(j)`, in order, for each image within `reach` of a box.
template <class Lane, class Visit>
CRUOR_INLINE void for_each_near(const Meshing& meshing, const Bounds<float>& box, float reach,
                                Visit visit) {
  using Real = typename Lane::Real;
  const Blobs& blobs = meshing.blobs;
  const Lattice& lattice = meshing.lattice;
  const Vec3<Real> center = cast<Real>(box.center()), half = cast<Real>(0.5F * box.size());
  const Vec3<int> low = lattice.tile_at(box.low - splat(reach)),
                  high = lattice.tile_at(box.high + splat(reach));
  int j = 0;  // a vector may run on into the next row, whose images it then need not test again
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      const CellKey last = lattice.key({high.x, y, z});
      j = max(j, first_not_below(blobs.key, blobs.count, lattice.key({low.x, y, z})));
      for (; j < blobs.count && blobs.key[j] <= last; j += Lane::width) {
        const Vec3<Real> at{Lane::load(blobs.x + j), Lane::load(blobs.y + j),
                            Lane::load(blobs.z + j)};
        const Real gap = length_squared(max(abs(at - center) - half, splat(Real(0))));
        unsigned near = Lane::bits(gap < square(reach)) &
                        ((1U << min(blobs.count - j, int{Lane::width})) - 1);
        for (; near != 0; near &= near - 1) visit(j + lowest_bit(near));
      }
    }
  }
}

/// Puts the images in the order of their tiles, with round kernels.
struct OrderBlobs {
  static constexpr const char* name = "surface: images";

  CRUOR_INLINE void operator()(const Meshing& meshing, int j) const {
    const Image image = meshing.images[meshing.sort.origin[j]];
    const Cloud& cloud = meshing.cloud;
    const Blobs& blobs = meshing.blobs;
    blobs.key[j] = meshing.sort.sorted[j];
    blobs.x[j] = image.position.x, blobs.y[j] = image.position.y, blobs.z[j] = image.position.z;
    constexpr float inverse = 1 / (round_radius * round_radius);
    blobs.blob[j] = {{inverse, inverse, inverse, 0, 0, 0},
                     image.weight * unit_peak * inverse / round_radius,
                     {},
                     cloud.velocity ? cloud.velocity[image.particle].vector : Vec3f{},
                     role_of(cloud, image.particle) == Role::leading ? 1.0F : 0.0F,
                     image.weight,
                     image.particle};
  }
};

/// Shapes the kernels of one tile's images.
template <class Lane>
struct ShapeBlobs {
  static constexpr const char* name = "surface: kernels";
  static constexpr float reach = 3;

  using Real = typename Lane::Real;

  CRUOR_INLINE void operator()(const Meshing& meshing, int t) const {
    const Blobs& blobs = meshing.blobs;
    const CellKey key = meshing.tiles.key[t];
    for (int first = first_not_below(blobs.key, blobs.count, key), end = first;; first = end) {
      Bounds<float> box;
      for (; end < min(first + Lane::width, blobs.count) && blobs.key[end] == key; ++end)
        box.include(blobs.center(end));
      if (end == first) return;
      shape(meshing, first, end - first, moments(meshing, first, box));
    }
  }

 private:
  /// Sums over the images around: of their weights, their offsets, and the offsets' products.
  struct Moments {
    Real zeroth;
    Vec3<Real> first;
    Symmetric<Real> second;
  };

  static CRUOR_INLINE Moments moments(const Meshing& meshing, int first, const Bounds<float>& box) {
    const Blobs& blobs = meshing.blobs;
    const Vec3<Real> own{Lane::load(blobs.x + first), Lane::load(blobs.y + first),
                         Lane::load(blobs.z + first)};
    const Real zero = 0;
    Moments sums{zero, splat(zero), {zero, zero, zero, zero, zero, zero}};
    for_each_near<Lane>(meshing, box, reach, [&](int j) {
      const Vec3<Real> offset = cast<Real>(blobs.center(j)) - own;
      const Real fall = max(square(reach) - length_squared(offset), zero);
      const Real weight = square(fall) * (blobs.blob[j].weight * fall);
      const Vec3<Real> weighted = weight * offset;
      Symmetric<Real>& second = sums.second;
      sums.zeroth = sums.zeroth + weight;
      sums.first += weighted;
      second = {mul_add(weighted.x, offset.x, second.xx), mul_add(weighted.y, offset.y, second.yy),
                mul_add(weighted.z, offset.z, second.zz), mul_add(weighted.x, offset.y, second.xy),
                mul_add(weighted.x, offset.z, second.xz), mul_add(weighted.y, offset.z, second.yz)};
    });
    return sums;
  }

  static CRUOR_INLINE void shape(const Meshing& meshing, int first, int count,
                                 const Moments& sums) {
    constexpr float reach_cubed = reach * reach * reach;
    const Real fill = unit_peak / (reach_cubed * reach_cubed * reach_cubed) * sums.zeroth;
    const Real share = 1.0F / max(sums.zeroth, Real(1e-6F));
    const Vec3<Real> mean = share * sums.first;

    // The squared semi-axes grow from those of a lone drop in step with the covariance.
    const float least = square(meshing.tune[1]);
    const float gain = (square(meshing.tune[0]) - least) / (unit_variance * reach * reach);
    const auto grown = [&](Real sum, Real a, Real b) { return gain * (share * sum - a * b); };
    const Symmetric<Real>& second = sums.second;
    const Vec3<Real> x{grown(second.xx, mean.x, mean.x) + least, grown(second.xy, mean.x, mean.y),
                       grown(second.xz, mean.x, mean.z)};
    const Vec3<Real> y{x.y, grown(second.yy, mean.y, mean.y) + least,
                       grown(second.yz, mean.y, mean.z)};
    const Vec3<Real> z{x.z, y.z, grown(second.zz, mean.z, mean.z) + least};
    const Real inverse_determinant = 1.0F / dot(x, cross(y, z));
    const Vec3<Real> row_x = inverse_determinant * cross(y, z),
                     row_y = inverse_determinant * cross(z, x),
                     row_z = inverse_determinant * cross(x, y);

    // Blurring shrinks a convex surface. At any depth under a flat one this is near zero, and it
    // grows with the curvature, so it says how much to give back.
    const Real convexity = 1.0F - fill - meshing.tune[2] * length(mean);
    const Real most = meshing.tune[4] + meshing.tune[5] / max(fill, Real(0.058F));
    const Real boost = clamp(1.0F + meshing.tune[3] * convexity, Real(meshing.tune[6]), most);

    const Real results[] = {row_x.x, row_y.y, row_z.z, row_x.y, row_x.z, row_y.z,
                            unit_peak * boost * sqrt(inverse_determinant),
                            -fill * mean.x, -fill * mean.y, -fill * mean.z};
    float lanes[10][Lane::width];
    for (int k = 0; k < 10; ++k) Lane::store(lanes[k], results[k]);
    for (int k = 0; k < count; ++k) {
      Blob& blob = meshing.blobs.blob[first + k];
      blob.shape = {lanes[0][k], lanes[1][k], lanes[2][k], lanes[3][k], lanes[4][k], lanes[5][k]};
      blob.peak = blob.weight * lanes[6][k];
      blob.outward = {lanes[7][k], lanes[8][k], lanes[9][k]};
    }
  }
};

}  // namespace cruor
