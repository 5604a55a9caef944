#pragma once

#include "surface/mirrors.hpp"

// Each image's kernel. It has the volume of a particle, and the shape of the images around it
// (Yu and Turk 2013): wide in the bulk, flat in a film, long in a thread, and small on its own.
namespace cruor {

/// The kernel (1 - r^2)^3 has this peak when its integral is 1, and this variance along an axis.
inline constexpr float unit_peak = static_cast<float>(315 / (64 * pi)), unit_variance = 1.0F / 11;

inline constexpr float round_radius = 2;  ///< of isotropic kernels
inline constexpr float bulk_radius = 2.4F, least_radius = 1.1F;

CRUOR_INLINE float blob_radius(const Meshing& meshing) {
  return meshing.anisotropic ? bulk_radius : round_radius;
}

/// Calls `visit(j)`, in order, for each image within `reach` of a box.
template <class Lane, class Visit>
CRUOR_INLINE void for_each_near(const Meshing& meshing, const Bounds<float>& box, float reach,
                                Visit visit) {
  using Real = typename Lane::Real;
  constexpr int batch = 9, room = 8 * Lane::width + 24;
  const Blobs& blobs = meshing.blobs;
  const Lattice& lattice = meshing.lattice;
  const Vec3<Real> center = cast<Real>(box.center()), half = cast<Real>(0.5F * box.size());
  const Vec3<int> low = lattice.tile_at(box.low - splat(reach)),
                  high = lattice.tile_at(box.high + splat(reach));
  int found[room + Lane::width], count = 0;
  const auto flush = [&] {
    for (int k = 0; k < count; ++k) visit(found[k]);
    count = 0;
  };
  int j = 0;  // a vector may run on into the next row, whose images it then need not test again
  for (Vec3<int> row = low; row.z <= high.z;) {
    CellKey starts[batch];
    int rows = 0, first[batch];
    for (CellKey& start : starts) {
      start = lattice.key(row);
      rows += row.z <= high.z ? 1 : 0;
      row =
          row.y < high.y ? Vec3<int>{low.x, row.y + 1, row.z} : Vec3<int>{low.x, low.y, row.z + 1};
    }
    first_not_below(blobs.key, blobs.count, starts, first);
    for (int k = 0; k < rows; ++k) {
      const CellKey last = starts[k] + (high.x - low.x);
      for (j = max(j, first[k]); j < blobs.count && blobs.key[j] <= last; j += Lane::width) {
        const Vec3<Real> at{Lane::load(blobs.x + j), Lane::load(blobs.y + j),
                            Lane::load(blobs.z + j)};
        const Real gap = length_squared(max(abs(at - center) - half, splat(Real(0))));
        count += Lane::pack(gap < square(reach), j, blobs.count, found + count);
        if (count > room) flush();
      }
    }
  }
  flush();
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
    const float radius = blob_radius(meshing), inverse = 1 / square(radius);
    blobs.blob[j] = {{inverse, inverse, inverse, 0, 0, 0},
                     image.weight * unit_peak * inverse / radius,
                     {},
                     (cloud.velocity ? cloud.velocity[image.particle].vector : Vec3f{}) +
                         (cloud.reserve ? cloud.reserve[image.particle].vector : Vec3f{}),
                     cloud.condition ? cloud.condition[image.particle].clot() : 0,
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
    const Tile& tile = meshing.tiles.tile[t];
    if (tile.deep) return;
    for (int first = tile.first_blob; first < tile.end_blob; first += Lane::width) {
      const int count = min(tile.end_blob - first, int{Lane::width});
      Bounds<float> box;
      for (int k = 0; k < count; ++k) box.include(blobs.center(first + k));
      shape(meshing, first, count, moments(meshing, first, box));
    }
  }

 private:
  /// Sums over the images around: of their weights, their offsets, and the offsets' products.
  struct Moments {
    Real touching;  ///< 1 for itself, and a third for each that is a spacing away
    Real zeroth;
    Vec3<Real> first;
    Symmetric<Real> second;
  };

  static CRUOR_INLINE Moments moments(const Meshing& meshing, int first, const Bounds<float>& box) {
    const Blobs& blobs = meshing.blobs;
    const Vec3<Real> own{Lane::load(blobs.x + first), Lane::load(blobs.y + first),
                         Lane::load(blobs.z + first)};
    const Real zero = 0;
    Moments sums{zero, zero, splat(zero), {zero, zero, zero, zero, zero, zero}};
    for_each_near<Lane>(meshing, box, reach, [&](int j) {
      const Vec3<Real> offset = cast<Real>(blobs.center(j)) - own;
      const Real fall = max(square(reach) - length_squared(offset), zero);
      const Real close = max(mul_add(Real(1 / 2.25F), fall, Real(1 - reach * reach / 2.25F)), zero);
      sums.touching = mul_add(close, close, sums.touching);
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

    // The squared semi-axes grow from those of a lone drop in step with the covariance. Spray has a
    // wide one too, but its kernels must stay small, or their sum would be under the level.
    const Real joined = clamp(2.0F * (sums.touching - 1.1F), Real(0), Real(1));
    const float least = square(least_radius);
    const Real gain = (square(bulk_radius) - least) / (unit_variance * reach * reach) * joined;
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

    // Much of a lone kernel lies under the surface's level. This gives a drop, a thread or a film
    // of single particles about its true volume, and leaves the surface of anything thicker alone.
    const Real boost =
        1.0F +
        0.043F *
            max(1.0F / max((0.35F + 0.65F * joined) * fill, Real(unit_peak / reach_cubed)) - 1.6F,
                Real(0));

    const Real results[] = {row_x.x,
                            row_y.y,
                            row_z.z,
                            row_x.y,
                            row_x.z,
                            row_y.z,
                            unit_peak * boost * sqrt(inverse_determinant),
                            -fill * mean.x,
                            -fill * mean.y,
                            -fill * mean.z};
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
