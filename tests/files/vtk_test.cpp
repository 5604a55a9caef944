#include <zlib.h>

#include "files/support.hpp"
#include "io/mesh/read_mesh.hpp"

// tests/cli reads what VTK's own writers make. These are the files that they do not.
namespace cruor {
namespace {

class VtkFile : public FileTest {
 protected:
  auto reading(const std::string& name, const std::string& contents) {
    return [file = save(name, contents)] { return read_mesh(file); };
  }
};

constexpr const char* legacy_square = R"(# vtk DataFile Version 4.2

ASCII
DATASET POLYDATA
FIELD FieldData 2
SPACE 1 2 string
LPS

TIME 1 1 double
0.5
POINTS 4 float
0 0 0 +1 0 0 0 1 0 1 1e0 0
METADATA
COMPONENT_NAMES

y

INFORMATION 0

LINES 1 3
2 0 1
TRIANGLE_STRIPS 1 6
5 0 1 2 3 3
)";

std::string points() { return binary<float>({0, 0, 0, 2, 0, 0, 0, 1, 0}); }

std::string deflated_points(std::uint32_t declared_size) {
  std::string packed(100, '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(points().data()), points().size());
  return binary({1U, declared_size, 0U, static_cast<std::uint32_t>(size)}) + packed.substr(0, size);
}

std::string vtp(const std::string& appended) {
  return R"(<VTKFile type="PolyData" compressor="vtkZLibDataCompressor"><PolyData>
    <Piece NumberOfPoints="3" NumberOfPolys="1">
    <Points><DataArray type="Float32" format="appended" offset="0"/></Points>
    <Polys><DataArray Name="offsets" type="Int32" format="ascii">3</DataArray>
    <DataArray Name="connectivity" type="Int32" format="ascii">0 1 2</DataArray></Polys>
    </Piece></PolyData><AppendedData encoding="raw">_)" +
         appended;
}

TEST_F(VtkFile, StripsKeepOneWindingAndDropRepeatedPoints) {
  using Triangle = std::array<std::uint32_t, 3>;
  EXPECT_THAT(reading("a.vtk", legacy_square)().triangles,
              testing::ElementsAre(Triangle{0, 1, 2}, Triangle{2, 1, 3}));
}

TEST_F(VtkFile, EachPieceCountsFromItsOwnPoints) {
  const std::string piece = R"(<Piece NumberOfPoints="3" NumberOfStrips="1">
    <Points><DataArray type="Float64" format="ascii">0 0 5 1 0 5 0 1 5</DataArray></Points>
    <Strips><DataArray Name="offsets" type="Int64" format="ascii">3</DataArray>
    <DataArray Name="connectivity" type="Int64" format="ascii">0 1 2</DataArray></Strips>
    </Piece></PolyData>)";
  const TriangleMesh mesh =
      reading("a.vtp", replaced(vtp(deflated_points(36)), "</PolyData>", piece))();
  expect_bounds(mesh, {0, 0, 0}, {2, 1, 5});
  EXPECT_DOUBLE_EQ(area_of(mesh), 1.5);
}

TEST_F(VtkFile, EveryTruncationIsRefused) {
  const std::string legacy =
      "# vtk DataFile Version 5.1\n\nBINARY\nDATASET POLYDATA\nPOINTS 3 float\n" +
      binary<float>({0, 0, 0, 2, 0, 0, 0, 1, 0}, true) + "\nPOLYGONS 2 3\nOFFSETS vtktypeint64\n" +
      binary<std::int64_t>({0, 3}, true) + "\nCONNECTIVITY vtktypeint32\n" +
      binary({0, 1, 2}, true);
  for (const auto& [name, whole] :
       {std::pair{"a.vtk", legacy}, std::pair{"a.vtp", vtp(deflated_points(36))}}) {
    EXPECT_DOUBLE_EQ(area_of(reading(name, whole)()), 1);
    for (std::size_t size = 0; size < whole.size(); ++size) {
      EXPECT_THAT(reading(name, whole.substr(0, size)), refuses(name, "")) << size;
    }
  }
}

TEST_F(VtkFile, BadFilesNameTheirCause) {
  const std::string xml = vtp(deflated_points(36));
  const std::string same_points_again = R"(</Piece><Piece NumberOfPoints="3">
    <Points><DataArray type="Float32" format="appended" offset="0"/></Points></Piece>)";
  const std::array<std::string, 3> cases[] = {
      {"a.vtk", replaced(legacy_square, "POLYDATA", "UNSTRUCTURED_GRID"), "not polydata"},
      {"a.vtk", replaced(legacy_square, "POINTS 4", "POINTS 4000000000"), "truncated"},
      {"a.vtk", replaced(legacy_square, "POINTS 4", "POINTS -4"), "out of range"},
      {"a.vtk", replaced(legacy_square, "1 2 string", "4000000000 9 string"), "truncated"},
      {"a.vtk", replaced(legacy_square, "1e0", "nan"), "not finite"},
      {"a.vtk", replaced(legacy_square, "1e0", "1,0"), "found \"1,0\""},
      {"a.vtk", replaced(legacy_square, "2 3 3", "2 3 4"), "out of range"},
      {"a.vtk", replaced(legacy_square, "5 0 1", "6 0 1"), "past the end"},
      {"a.vtk", replaced(legacy_square, "TRIANGLE_STRIPS", "VERTICES"), "no triangles"},
      {"a.vtp", vtp(deflated_points(40)), "corrupt"},
      {"a.vtp", vtp(deflated_points(500'000'000)), "more than zlib can pack"},
      {"a.vtp", vtp(binary({4'000'000'000U, 36U, 0U})), "truncated"},
      {"a.vtp", vtp(binary({2U, 600'000'000U, 0U, 600'000U, 600'000U})), "limit of 1024 MiB"},
      {"a.vtp", replaced(xml, "</Piece>", same_points_again), "overlaps"},
      {"a.vtp", replaced(xml, "ZLib", "LZ4"), "save with zlib"},
      {"a.vtp", replaced(xml, "Points=\"3", "Points=\"4000000000"), "truncated"},
      {"a.vtp", replaced(xml, "offset=\"0", "offset=\"999"), "truncated"},
      {"a.vtp", replaced(xml, "\"raw\"", "\"base64\""), "base64"}};
  for (const auto& [name, contents, cause] : cases) {
    EXPECT_THAT(reading(name, contents), refuses(name, cause)) << contents;
  }
}

}  // namespace
}  // namespace cruor
