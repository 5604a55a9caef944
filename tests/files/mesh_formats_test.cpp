#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "files/support.hpp"
#include "io/mesh/file_limits.hpp"
#include "io/mesh/read_mesh.hpp"

namespace cruor {
namespace {

class MeshFile : public FileTest {
 protected:
  auto reading(const std::string& name, const std::string& contents, const std::string& part = {}) {
    return [file = save(name, contents), part] { return read_mesh(file, part); };
  }
};

constexpr const char* obj_triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

std::string ply_header(const char* format) {
  return fmt::format(
      "ply\nformat {} 1.0\ncomment by hand\nelement vertex 3\nproperty float x\nproperty float y\n"
      "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n",
      format);
}

std::string text_ply() { return ply_header("ascii") + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"; }

std::string binary_stl(std::uint32_t declared) {
  return fmt::format("{:80}", "solid, though binary") + binary({declared}) +
         binary<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + std::string(2, '\0');
}

/// One triangle, used by "plain", and by "lobe" under the moved and scaled "organ".
std::string gltf(const std::string& uri) {
  return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 2]}],
    "nodes": [{"name": "organ", "translation": [10, 0, 0], "scale": [2, 2, 2], "children": [1]},
              {"name": "lobe", "translation": [0, 0, 1], "mesh": 0}, {"name": "plain", "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{)" +
         uri + R"("byteLength": 36}]})";
}

std::string gltf_buffer() { return binary<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}); }

std::string glb() {
  std::string json = gltf("");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<std::uint32_t>(json.size());
  return "glTF" + binary({2U, size + 64, size}) + "JSON" + json + binary({36U, 0x004E4942U}) +
         gltf_buffer();
}

TEST_F(MeshFile, ConcavePolygonKeepsItsAreaFromEveryStartAndWinding) {
  const std::string u_shape =
      "v 0 0 0\nv 0 3 0\nv 0 3 3\nv 0 2 3\nv 0 2 1\nv 0 1 1\nv 0 1 3\nv 0 0 3\nv 0 0 1\nf";
  for (int start = 0; start < 9; ++start) {
    for (const int step : {1, 8}) {
      std::string obj = u_shape;
      for (int k = 0; k < 9; ++k) obj += fmt::format(" {}", 1 + (start + step * k) % 9);
      EXPECT_DOUBLE_EQ(area_of(reading("u.obj", obj)()), 7) << obj;
    }
  }
}

TEST_F(MeshFile, ByteOrderMarkAndCapitalExtensionChangeNothing) {
  const std::string obj = fmt::format("\xEF\xBB\xBF{}", obj_triangle);
  expect_bounds(reading("a.OBJ", obj)(), {0, 0, 0}, {1, 1, 0});
}

TEST_F(MeshFile, PartSelectsAnObject) {
  const std::string obj = fmt::format("o skin\n{}o bone\nv 0 0 5\nf 1 2 4\n", obj_triangle);
  expect_bounds(reading("a.obj", obj, "bone")(), {0, 0, 0}, {1, 0, 5});
  EXPECT_THAT(reading("a.obj", obj, "Skin"), refuses("a.obj", R"(has "skin", "bone")"));
  EXPECT_THAT(reading("a.ply", text_ply(), "skin"), refuses("a.ply", "no named parts"));
}

TEST_F(MeshFile, PartKeepsItsParentsTransformsAndItsChildren) {
  save("points.bin", gltf_buffer());
  for (const auto& file : {save("a.glb", glb()), save("a.gltf", gltf(R"("uri": "points.bin",)"))}) {
    expect_bounds(read_mesh(file), {0, 0, 0}, {12, 2, 2});
    expect_bounds(read_mesh(file, "organ"), {10, 0, 2}, {12, 2, 2});
    expect_bounds(read_mesh(file, "lobe"), {10, 0, 2}, {12, 2, 2});
  }
}

TEST_F(MeshFile, BinaryPlyMayStartWithALineFeed) {
  for (const bool big : {false, true}) {
    const auto x = std::bit_cast<float>(0x0A00000AU);
    const std::string ply = ply_header(big ? "binary_big_endian" : "binary_little_endian") +
                            binary<float>({x, 0, 0, 1, 0, 0, 0, -2, 0}, big) + '\3' +
                            binary({0, 1, 2}, big);
    expect_bounds(reading("a.ply", ply)(), {0, -2, 0}, {1, 0, 0});
  }
}

TEST_F(MeshFile, PlyStripsRestartAtMinusOne) {
  const std::string ply =
      replaced(replaced(text_ply(), "face", "tristrips"), "3 0 1 2", "7 0 1 2 -1 2 1 0");
  EXPECT_EQ(reading("a.ply", ply)().triangles.size(), 2U);
}

TEST_F(MeshFile, EveryTruncationIsRefused) {
  const std::string text_stl =
      "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
      "endloop\nendfacet\nendsolid\n";
  const std::pair<const char*, std::string> files[] = {
      {"a.ply", text_ply()}, {"a.stl", binary_stl(1)}, {"b.stl", text_stl}, {"a.glb", glb()}};
  for (const auto& [name, whole] : files) {
    EXPECT_GT(area_of(reading(name, whole)()), 0);
    for (std::size_t size = 0; size + 1 < whole.size(); ++size) {
      EXPECT_THAT(reading(name, whole.substr(0, size)), refuses(name, "")) << size;
    }
  }
}

TEST_F(MeshFile, BadFilesNameTheirCause) {
  const std::array<std::string, 3> cases[] = {
      {"a.obj", "", "empty"},
      {"a.fbx", obj_triangle, "unknown mesh format"},
      {"a.obj", replaced(obj_triangle, "f 1 2 3", "l 1 2 3"), "no triangles"},
      {"a.obj", replaced(obj_triangle, "f 1 2 3", "f 1 2 9"), "out of range"},
      {"a.obj", replaced(obj_triangle, "v 1", "v nan"), "not finite"},
      {"a.ply", replaced(text_ply(), "1 0 0", "inf 0 0"), "not finite"},
      {"a.ply", replaced(text_ply(), "3 0 1 2", "3 0 1 3"), "out of range"},
      {"a.ply", replaced(text_ply(), "vertex 3", "vertex 4000000000"), "truncated"},
      {"a.ply", replaced(text_ply(), "face 1", "face 20000001"), "limit of 20000000 faces"},
      {"a.ply", replaced(text_ply(), "float y", "float w"), "property called y"},
      {"a.stl", binary_stl(4'000'000'000), "truncated"},
      {"a.glb", glb().replace(12, 4, binary({4'000'000'000U})), "truncated"},
      {"a.gltf", gltf(R"("uri": "absent.bin",)"), "absent.bin"}};
  for (const auto& [name, contents, cause] : cases) {
    EXPECT_THAT(reading(name, contents), refuses(name, cause)) << contents;
  }
  EXPECT_THAT([&] { read_mesh(folder_ / "absent.obj"); }, refuses("absent.obj", "No such file"));
}

TEST_F(MeshFile, GltfThatAssimpWouldMisreadIsRefused) {
  const std::string plain = gltf(R"("uri": "a.bin",)");
  std::string indexed = replaced(plain, "0}}", R"(0}, "indices": 1})");
  indexed = replaced(indexed, R"("VEC3"})", R"("VEC3"},
      {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"})");
  indexed =
      replaced(indexed, "36}],", R"(36}, {"buffer": 0, "byteOffset": 36, "byteLength": 6}],)");
  indexed = replaced(indexed, "36}]}", "42}]}");
  save("a.bin", gltf_buffer() + binary<char>({0, 1, 2, 2, 1, 0}));
  EXPECT_EQ(reading("a.gltf", indexed, "plain")().triangles.size(), 2U);
  EXPECT_THAT(reading("a.gltf", replaced(plain, "5126", "5122")), refuses("a.gltf", "quantized"));
  save("a.bin", gltf_buffer() + binary<char>({0, 1, 2, 2, 1, 3}));
  EXPECT_THAT(reading("a.gltf", indexed), refuses("a.gltf", "out of range"));
}

TEST_F(MeshFile, NodesScaleThenTurnThenMoveOrGiveAMatrixByColumns) {
  save("a.bin", gltf_buffer());
  for (const char* lobe : {R"("translation": [0, 0, 1], "rotation": [0.5, 0.5, 0.5, 0.5],
                              "scale": [-3, 1, 1])",
                           R"("matrix": [0, -3, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 1])"}) {
    const std::string text =
        replaced(gltf(R"("uri": "a.bin",)"), R"("translation": [0, 0, 1])", lobe);
    expect_bounds(reading("a.gltf", text, "lobe")(), {10, -6, 2}, {10, 0, 4});
  }
}

TEST_F(MeshFile, GltfThatWouldExhaustAssimpIsRefused) {
  const std::string plain = gltf(R"("uri": "a.bin",)");
  const auto with_chain = [&](int length, fmt::format_string<int> node) {
    std::string nodes = R"("nodes": [{"children": [3]}, {}, {})";
    for (int k = 0; k < length; ++k) nodes += fmt::format(node, k + 4);
    return replaced(plain, R"("nodes": [{)", nodes + R"(, {"mesh": 0}, {)");
  };
  const std::pair<std::string, const char*> cases[] = {
      {with_chain(300, R"(, {{"children": [{}]}})"), "nested more than 256 deep"},
      {with_chain(40, R"(, {{"children": [{0}, {0}]}})"), "limit of 1000000 nodes"},
      {replaced(plain, "[1]", "[0]"), "inside itself"},
      {replaced(plain, "[1]", std::string(100000, '[') + std::string(100000, ']')), "256 levels"},
      {replaced(plain, R"("count": 3)", R"("count": 2e9)"), "limit of 60000000 points"},
      {replaced(plain, "[10, 0, 0]", "[10,5, 0, 0]"), "translation of node 0 is not 3 numbers"}};
  for (const auto& [contents, cause] : cases) {
    EXPECT_THAT(reading("a.gltf", contents), refuses("a.gltf", cause));
  }
}

TEST_F(MeshFile, SpiralWithTheMostCornersKeepsItsArea) {
  std::vector<Vec3d> corners(max_polygon_corners);
  for (std::size_t k = 0; k < corners.size() / 2; ++k) {
    const double angle = 0.25 * static_cast<double>(k);
    const Vec3d outward{std::cos(angle), std::sin(angle), 0};
    corners[k] = (angle + 3) * outward;
    corners[corners.size() - 1 - k] = (angle + 2) * outward;
  }
  std::string obj, face = "f";
  double area = 0;
  for (std::size_t k = 0; k < corners.size(); ++k) {
    obj += fmt::format("v {} {} 0\n", corners[k].x, corners[k].y);
    face += fmt::format(" {}", k + 1);
    area += cross(corners[k], corners[(k + 1) % corners.size()]).z / 2;
  }
  EXPECT_NEAR(area_of(reading("a.obj", obj + face)()), area, 1e-5 * area);
  EXPECT_THAT(reading("a.obj", obj + face + " 1"), refuses("a.obj", "the limit is 4096"));
}

TEST_F(MeshFile, OversizeFileIsRefused) {
  const auto read = reading("a.obj", obj_triangle);
  std::filesystem::resize_file(folder_ / "a.obj", max_file_bytes + 1);
  EXPECT_THAT(read, refuses("a.obj", "limit of 512 MiB"));
}

// The figures are those of trimesh and VTK, but for the wall's area, which is that of its polygons.
TEST(RealMeshes, LoadWithTheRightSizeAndPlace) {
  const std::filesystem::path folder = CRUOR_SOURCE_DIR "/../shared/data/meshes";
  if (!exists(folder)) GTEST_SKIP() << folder << " is absent";
  const struct {
    const char* name;
    std::size_t triangles;
    double area;
    Vec3d low, high;
  } references[] = {
      {"angle_block.STL", 704, 9.38734, {-0.66929, 0, -1.35198}, {0.66929, 1, 0}},
      {"cube_blender_ascii.ply", 12, 6, splat(-0.5), splat(0.5)},
      {"cube_meshlab_binary.ply", 12, 6, splat(-0.5), splat(0.5)},
      {"hra_liver_male.glb",
       60369,
       0.346411,
       {-0.13327, 0.27997, -0.08958},
       {0.0581, 0.45453, 0.11218}},
      {"hra_liver_vessels_male.glb",
       16046,
       0.0138135,
       {-0.11189, 0.32446, -0.01939},
       {0.02308, 0.4274, 0.0913}},
      {"monkey_blender.glb", 968, 12.4609, {-1.3672, -0.9844, -0.8516}, {1.3672, 0.9844, 0.8516}},
      {"multibody_ascii.stl", 32, 0.367239, {-0.5108, -0.7188, -0.0519}, {0.1252, 0.3696, 0.288}},
      {"negative_indices.obj", 12, 24, splat(-1.0), splat(1.0)},
      {"spl_left_eyeball.vtk", 4202, 1784.5, {-47.263, 56.888, -31.438}, {-23.401, 80.349, -6.533}},
      {"spl_left_precentral_gyrus.vtk",
       30356,
       11786.9,
       {-58.345, -42.284, 0.571},
       {2.152, 23.89, 65.549}},
      {"wallhole_rhino.obj", 66, 721.421, {0, 0, -10}, {10, 15, 0}}};
  for (const auto& reference : references) {
    SCOPED_TRACE(reference.name);
    const TriangleMesh mesh = read_mesh(folder / reference.name);
    EXPECT_EQ(mesh.triangles.size(), reference.triangles);
    EXPECT_NEAR(area_of(mesh), reference.area, 1e-5 * reference.area);
    expect_bounds(mesh, reference.low, reference.high);
  }
}

}  // namespace
}  // namespace cruor
