#include "files/support.hpp"
#include "io/mesh/check_spacing.hpp"
#include "io/mesh/read_particles.hpp"

namespace cruor {
namespace {

class ParticleFile : public FileTest {};

const std::string ply =
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float z\nproperty int id\n"
    "property float x\nproperty float y\nend_header\n3 0 1 2\n6 1 4 5\n9 2 7 8\n";

const std::string legacy =
    "# vtk DataFile Version 4.1\n\nASCII\nDATASET UNSTRUCTURED_GRID\n"
    "FIELD FieldData 1\nTIME 1 1 double\n0.5\nPOINTS 3 float\n1 2 3 4 5 6 7 8 9\n";

const std::string two_pieces = R"(<VTKFile type="UnstructuredGrid"><UnstructuredGrid>
<Piece NumberOfPoints="1"><Points>
<DataArray type="Float32" NumberOfComponents="3" format="ascii">1 2 3</DataArray></Points></Piece>
<Piece NumberOfPoints="2"><Points>
<DataArray type="Float32" format="ascii">4 5 6 7 8 9</DataArray></Points></Piece>
</UnstructuredGrid></VTKFile>)";

TEST_F(ParticleFile, GivesItsPointsInOrder) {
  for (const auto& file :
       {save("a.PLY", "\xEF\xBB\xBF" + ply), save("a.vtk", legacy), save("a.vtu", two_pieces)}) {
    std::vector<double> numbers;
    for (const auto& [x, y, z] : read_particles(file)) numbers.insert(numbers.end(), {x, y, z});
    EXPECT_THAT(numbers, testing::ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9)) << file;
  }
}

TEST_F(ParticleFile, IsRefusedWithItsNameAndTheCause) {
  const std::string face = "element face 1\nproperty list uchar int vertex_indices\nend_header";
  const std::array<std::string, 3> cases[] = {
      {"a.bgeo", ply, "unknown particle format"},
      {"a.ply", "", "empty"},
      {"a.ply", replaced(ply, "4 5", "nan 5"), "not finite"},
      {"a.ply", replaced(ply, "4 5", "4,5 5"), "line 10: expected a number"},
      {"a.vtk", "\xFF\xFE#", "UTF-16"},
      {"a.ply", replaced(ply, "vertex", "particle"), "no element called vertex"},
      {"a.ply", replaced(ply, "end_header", face) + "3 0 1 2\n", "a mesh, not particles"},
      {"a.vtk", replaced(legacy, "4 5", "inf 5"), "not finite"},
      {"a.vtk", replaced(legacy, "POINTS 3", "POINTS 4000000000"), "truncated"},
      {"a.vtk", replaced(legacy, "POINTS", "CELLS"), "expected POINTS"},
      {"a.vtk", replaced(legacy, "UNSTRUCTURED_GRID", "STRUCTURED_POINTS"), "structured_points"},
      {"a.vtu", replaced(two_pieces, "UnstructuredGrid", "ImageData"), "ImageData"},
      {"a.vtu", replaced(two_pieces, "UnstructuredGrid", "PolyData"), "no PolyData"},
      {"a.vtu", replaced(two_pieces, "NumberOfPoints", "Points"), "NumberOfPoints"},
      {"a.vtu", replaced(two_pieces, "\"3\"", "\"2\""), "3 components"}};
  for (const auto& each : cases) {
    EXPECT_THAT([&] { read_particles(save(each[0], each[1])); }, refuses(each[0], each[2]));
  }
}

// The figures are those of VTK's own readers.
TEST(RealParticles, LoadWithTheRightCountAndPlace) {
  const std::filesystem::path folder = CRUOR_SOURCE_DIR "/../shared/data/particles";
  if (!exists(folder)) GTEST_SKIP() << folder << " is absent";
  const struct {
    const char* name;
    std::size_t count;
    Vec3d mean, last;
  } references[] = {{"cube_8_particles.vtk", 8, {0.75, 0.7495095, 0.75}, {1, 0.9995095, 1}},
                    {"double_dam_break_frame_26_4732_particles.vtk",
                     4732,
                     {-2.567774e-05, 0.03606354, 0.0003791436},
                     {0.03384227, 0.2771834, 0.07713912}},
                    {"fluid_250_particles.vtu",
                     250,
                     {2.866325, 0.3512194, 0.6000081},
                     {4.526843, 0.7943322, 0.8754106}},
                    {"fluid_encoded_250_particles.vtu",
                     250,
                     {2.866325, 0.3512194, 0.6000081},
                     {4.526843, 0.7943322, 0.8754106}}};
  for (const auto& [name, count, mean, last] : references) {
    const std::vector<Vec3d> points = read_particles(folder / name);
    ASSERT_EQ(points.size(), count) << name;
    Vec3d sum{};
    for (const Vec3d& point : points) sum += point;
    EXPECT_LT(length(sum / static_cast<double>(count) - mean), 1e-6) << name;
    EXPECT_LT(length(points.back() - last), 1e-6) << name;
  }
}

std::vector<Vec3d> row_of(int count, double gap) {
  std::vector<Vec3d> points(count);
  for (int i = 0; i < count; ++i) points[i] = {i * gap, 5, 5};
  return points;
}

TEST(CheckSpacing, AllowsAFewLoneDropsOrSprayAroundABody) {
  EXPECT_NO_THROW(check_spacing({}, 1));
  EXPECT_NO_THROW(check_spacing(row_of(50, 1000), 1));
  EXPECT_NO_THROW(check_spacing(row_of(500, 30), 1));
  EXPECT_THAT([&] { check_spacing(row_of(500, 1000), 1); }, refuses("", "millimetres"));
  std::vector<Vec3d> splash = row_of(1000, -30);
  EXPECT_THAT([&] { check_spacing(splash, 1); }, refuses("", "too small"));
  for (const Vec3d point : row_of(250, 0.9)) splash.push_back(point);
  EXPECT_NO_THROW(check_spacing(splash, 1));
}

}  // namespace
}  // namespace cruor
