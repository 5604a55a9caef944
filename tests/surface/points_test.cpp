// Surfaces of points that are laid out by hand.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "math/pose.hpp"
#include "math/random.hpp"
#include "surface/cube_cases.hpp"
#include "surface/meshes.hpp"
#include "surface/point_mesher.hpp"
#include "world/input_error.hpp"

namespace cruor::testing {
namespace {

/// A lattice of unit spacing, turned off the axes.
std::vector<Vec3d> block(int x, int y, int z) {
  const Rotation<double> turn = rotation_by({0.3, 0.2, 0.5});
  std::vector<Vec3d> points;
  points.reserve(std::size_t{1} * x * y * z);
  for (int i = 0; i < x * y * z; ++i)
    points.push_back(turn(cast<double>(Vec3<int>{i % x, i / x % y, i / (x * y)})));
  return points;
}

/// Shells of points one apart, each a Fibonacci spiral with its shell's volume.
std::vector<Vec3d> ball(int radius) {
  std::vector<Vec3d> points;
  for (int outer = 1; outer <= radius; ++outer) {
    const double count = std::round(4 * pi / 3 * (3 * outer * (outer - 1) + 1));
    for (int k = 0; k < count; ++k) {
      const double y = 1 - (2 * k + 1) / count, turn = pi * (3 - sqrt(5.0)) * k;
      const double width = sqrt(1 - y * y);
      points.push_back((outer - 0.5) * Vec3d{width * std::cos(turn), y, width * std::sin(turn)});
    }
  }
  return points;
}

TEST(CubeCases, UseEachCrossedEdgeAndNoOther) {
  const std::vector<CubeCase> cases = make_cube_cases();
  for (unsigned choice = 0; choice < 256; ++choice) {
    std::set<int> crossed;
    for (int corner = 0; corner < 8; ++corner) {
      for (int axis = 0; axis < 3; ++axis) {
        if ((choice >> corner & 1U) != (choice >> (corner | 1 << axis) & 1U))
          crossed.insert(3 * corner + axis);
      }
    }
    const CubeCase& cube = cases[choice];
    ASSERT_LE(cube.count, CubeCase::most);
    EXPECT_EQ(std::set<int>(cube.edge, cube.edge + 3 * cube.count), crossed) << choice;
  }
}

// With cubes as large as a spacing, a sparse cloud gives every case, side by side with every other.
RC_GTEST_PROP(PointSurface, IsClosedForAnyCloud, (std::uint64_t seed, bool anisotropic)) {
  static PointMesher mesher;
  const double side = *rc::gen::inRange(2, 12);
  std::vector<Vec3d> points(*rc::gen::inRange(0, 900));
  for (std::uint64_t k = 0; Vec3d & point : points) {
    for (int axis = 0; axis < 3; ++axis) point[axis] = side * noise(seed, k++);
  }
  const SurfaceMesh mesh = mesher.mesh(points, 1,
                                       {.cube_size = *rc::gen::element(0.3, 0.5, 0.8, 1.0, 1.0),
                                        .anisotropic = anisotropic,
                                        .subdivision = *rc::gen::element(1, 1, 1, 2, 3)});
  RC_ASSERT(static_cast<bool>(is_closed(mesh)));
  RC_ASSERT(mesh.volume() >= 0);
}

TEST(PointSurface, IsClosedForNoneOrAFewEvenOnOneSpot) {
  for (const int count : {0, 1, 2, 50}) {
    for (const double apart : {0.0, 1e-6, 1.0}) {
      std::vector<Vec3d> points = block(count, 1, 1);
      for (Vec3d& point : points) point = apart * point;
      const SurfaceMesh mesh = PointMesher().mesh(points, 1);
      EXPECT_TRUE(is_closed(mesh)) << count << " that are " << apart << " apart";
      EXPECT_EQ(mesh.triangles.empty(), count == 0) << count << " that are " << apart << " apart";
    }
  }
}

TEST(PointSurface, HoldsTheVolumeOfABallAndOfABlock) {
  for (const std::vector<Vec3d>& points : {ball(4), ball(12), block(20, 12, 16)}) {
    for (const double cube : {0.25, 0.5}) {
      const SurfaceMesh mesh = PointMesher().mesh(points, 1, {.cube_size = cube});
      EXPECT_NEAR(mesh.volume() / static_cast<double>(points.size()), 1, 0.03);
      EXPECT_EQ(euler_characteristic(mesh), 2);
    }
  }
}

TEST(PointSurface, KeepsLoneDropsThreadsAndFilms) {
  std::vector<Vec3d> drops = block(5, 5, 5);
  for (Vec3d& drop : drops) drop = 7.3 * drop;
  for (const auto& [points, pieces] :
       {std::pair(drops, 125), {block(40, 1, 1), 1}, {block(25, 1, 25), 1}}) {
    const SurfaceMesh mesh = PointMesher().mesh(points, 1);
    EXPECT_EQ(euler_characteristic(mesh), 2 * pieces);
    EXPECT_NEAR(mesh.volume() / static_cast<double>(points.size()), 1, 0.15);
  }
}

TEST(PointSurface, KeepsEveryDropOfASpray) {
  for (const double apart : {1.8, 2.2, 2.8}) {
    std::vector<Vec3d> spray = block(6, 6, 6);
    for (Vec3d& drop : spray) drop = apart * drop;
    const SurfaceMesh mesh = PointMesher().mesh(spray, 1);
    // The nearest of these touch each other.
    EXPECT_TRUE(apart < 2 || euler_characteristic(mesh) == 2 * 216) << apart;
    EXPECT_NEAR(mesh.volume(), 216, 20);
  }
}

TEST(PointSurface, KeepsABubble) {
  std::vector<Vec3d> points = ball(12);
  std::erase_if(points, [](Vec3d point) { return length(point) < 2; });
  EXPECT_EQ(euler_characteristic(PointMesher().mesh(points, 1)), 4);
}

TEST(PointSurface, ThicknessIsThatOfASlab) {
  const Rotation<double> back = rotation_by({0.3, 0.2, 0.5}).inverse();
  for (const int layers : {1, 3, 6, 12}) {
    const SurfaceMesh mesh = PointMesher().mesh(block(20, layers, 20), 1);
    int checked = 0;
    for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
      const Vec3d place = back(place_of(mesh, v));
      if (max(abs(place.x - 9.5), abs(place.z - 9.5)) > 5) continue;
      ASSERT_NEAR(mesh.thickness[v], min(layers, 8), 0.2) << layers;
      ++checked;
    }
    EXPECT_GT(checked, 500);
  }
}

// The error is the root mean square distance from the triangles' centres to the sphere.
TEST(PointSurface, SubdivisionBringsASphereCloserToRound) {
  double flat = 0;
  for (const int parts : {1, 2, 4}) {
    const SurfaceMesh mesh =
        PointMesher().mesh(ball(3), 1, {.cube_size = 0.75, .subdivision = parts});
    ASSERT_TRUE(is_closed(mesh));
    const double radius = 3;
    double error = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
      const Vec3d p = place_of(mesh, a), q = place_of(mesh, b), r = place_of(mesh, c);
      error += length(cross(q - p, r - p)) / 2 * square(length((p + q + r) / 3.0) - radius);
    }
    error = sqrt(error / mesh.area());
    RecordProperty("error_" + std::to_string(parts), std::to_string(error));
    if (parts == 1) flat = error;
    EXPECT_TRUE(parts == 1 || error < 0.7 * flat) << parts << " parts: " << error;
  }
}

TEST(PointSurface, IsTheSameFarFromTheOriginAndWithAStrayPoint) {
  std::vector<Vec3d> points = ball(5);
  const double volume = PointMesher().mesh(points, 1).volume();
  for (Vec3d& point : points) point = 1e-3 * point + Vec3d{200, -300, 100};
  points.push_back({150, -300, 100});
  const SurfaceMesh mesh = PointMesher().mesh(points, 1e-3);
  EXPECT_EQ(euler_characteristic(mesh), 4);
  EXPECT_NEAR(1e9 * mesh.volume(), volume + 1, 1);
}

TEST(PointSurface, RefusesWhatItCannotPlace) {
  PointMesher mesher;
  EXPECT_TRUE(mesher.mesh({}, 1).triangles.empty());
  for (const double x : {std::nan(""), HUGE_VAL, 1e9}) {
    std::vector<Vec3d> points = ball(2);
    points[3].x = x;
    EXPECT_THROW(mesher.mesh(points, 1), InputError);
  }
  EXPECT_THROW(mesher.mesh(ball(2), 0), InputError);
  EXPECT_THROW(mesher.mesh(ball(2), 1, {.cube_size = 0}), InputError);
  EXPECT_THROW(mesher.mesh(ball(2), 1, {.subdivision = 5}), InputError);
}

}  // namespace
}  // namespace cruor::testing
