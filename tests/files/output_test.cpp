#include <cmath>
#include <future>
#include <set>

#include "files/support.hpp"
#include "geometry/tessellate.hpp"
#include "io/output/metrics.hpp"
#include "io/output/output_folder.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

class Folder : public FileTest {
 protected:
  OutputFolder open() const { return {folder_, "elsewhere.json"}; }

  std::set<std::string> listing() const {
    std::set<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(folder_)) {
      names.insert(entry.path().lexically_relative(folder_).string());
    }
    return names;
  }
};

TEST_F(Folder, RerunRemovesTheEarlierRunAndNothingElse) {
  const OutputFolder first = open();
  first.write("particles/00000.ply", "frame");
  first.write("vtk/run.pvd", "index");
  first.write("metrics.csv", "early");
  first.write("metrics.csv", "late");
  save("notes.txt", "mine");
  save("vtk/.hidden", "mine");
  open();
  EXPECT_THAT(listing(), ElementsAre(".cruor-manifest", "notes.txt", "vtk", "vtk/.hidden"));
}

TEST_F(Folder, RunKilledBetweenListingAndRenamingIsReplaced) {
  const OutputFolder first = open();
  first.write("metrics.csv", "early");
  first.write("metrics.csv", "late");
  save("metrics.csv", "early");
  save(".cruor-partial", "late");
  open();
  EXPECT_THAT(listing(), ElementsAre(".cruor-manifest"));
}

TEST_F(Folder, FileThatIsWrittenAfterAFullDiskCutTheManifestIsListed) {
  const OutputFolder first = open();
  std::ofstream(folder_ / ".cruor-manifest", std::ios::app) << "\n5 0bad";
  first.write("summary.json", "failed");
  open();
  EXPECT_THAT(listing(), ElementsAre(".cruor-manifest"));
}

TEST_F(Folder, ForeignOrEditedFileIsRefusedAndNothingChanges) {
  for (const char* name :
       {"summary.json", "metrics.csv", "particles/00007.ply", "vtk", ".cruor-manifest"}) {
    const OutputFolder first = open();
    first.write("scene.json", "ours");
    first.write("metrics.csv", "ours");
    const fs::path foreign = save(name, "mine");
    const std::set<std::string> before = listing();
    EXPECT_THAT([&] { open(); }, refuses(name, "--out"));
    EXPECT_EQ(listing(), before);
    fs::remove(foreign);
  }
}

TEST_F(Folder, LinkIsNotFollowed) {
  open().write("particles/00000.ply", "frame");
  fs::rename(folder_ / "particles", folder_ / "kept");
  fs::create_directory_symlink("kept", folder_ / "particles");
  EXPECT_THAT([&] { open(); }, refuses("particles", "no run wrote this"));
}

TEST_F(Folder, WritersOfOneFileNeverShowEachOthersHalves) {
  // The longest name that a file may have.
  const fs::path file = folder_ / std::string(255, 'a');
  const auto write_often = [&](std::size_t size) {
    for (int k = 0; k < 50; ++k) {
      replace_file(file, std::string(size, 'x'));
      EXPECT_THAT(fs::file_size(file), testing::AnyOf(100'000U, 200'000U));
    }
  };
  std::future<void> other = std::async(std::launch::async, write_often, 100'000);
  write_often(200'000);
  other.get();
  EXPECT_THAT(listing(), ElementsAre(file.filename().string()));
}

WorldDefinition with_columns() {
  WorldDefinition definition;
  definition.spacing = 0.01;
  definition.materials.emplace_back().name = "b";
  definition.sources.emplace_back().name = "=1+1";
  definition.drains.emplace_back().name = "a,\"b\"";
  definition.probes = {{"depth", ProbeKind::level, {}, {}}, {"cup", ProbeKind::volume, {}, {}}};
  definition.solids.emplace_back().name = "s";
  return definition;
}

TEST(Metrics, WritesNamesAsTextAndValuesInTheirColumnsUnits) {
  Metrics metrics(with_columns());
  const LedgerRow ledger[] = {{10, 5, 9, 1, 2, 3}};
  metrics.add_row(0.5, ledger, {{5e-6}, {2e-6}, {NAN, 4e-6}, {{{1, 2, 3}, {4, 5, -6}}}});
  EXPECT_EQ(metrics.csv(),
            "time_s,particles,b_initial_ml,b_emitted_ml,b_present_ml,b_suctioned_ml,b_drained_ml,"
            "b_escaped_ml,'=1+1_ml,\"a,\"\"b\"\"_ml\",depth_m,cup_ml,s_force_x_n,s_force_y_n,"
            "s_force_z_n,s_torque_x_nm,s_torque_y_nm,s_torque_z_nm\n"
            "0.5,9,10,5,9,1,2,3,5,2,,4,1,2,3,4,5,-6\n");
}

TEST(Metrics, RefusesColumnsThatClash) {
  WorldDefinition definition = with_columns();
  definition.probes[1].name = "b_present";
  EXPECT_THAT([&] { return Metrics(definition); }, refuses("probes[1].name", "b_present_ml"));
}

TEST(Tessellate, ClosedShapesFaceOutwardsAroundTheirVolume) {
  const Pose<double> pose{rotation_by({0.3, 0.2, 0.1}), {5, 6, 7}};
  const std::pair<Shape, double> shapes[] = {{Box{{0, 0, 0}, {1, 2, 3}}, 6},
                                             {Sphere{{1, 1, 1}, 1}, 4 * pi / 3},
                                             {Cylinder{{0, 0, 0}, {3, 4, 0}, 1}, 5 * pi},
                                             {Capsule{{0, 0, 0}, {0, 3, 4}, 1}, 19 * pi / 3}};
  for (const auto& [shape, expected] : shapes) {
    const auto [at, triangles] = tessellate(shape, pose, {});
    double volume = 0;
    for (const auto& [a, b, c] : triangles) volume += dot(at[a], cross(at[b], at[c])) / 6;
    EXPECT_NEAR(volume, expected, 0.01 * expected);
  }
}

TEST(Tessellate, PlaneIsCutToTheDomainAtItsPose) {
  const Bounds<double> cube{{0, 0, 0}, {1, 1, 1}};
  EXPECT_NEAR(area_of(tessellate(Plane{}, {}, cube)), 1, 1e-6);
  EXPECT_NEAR(area_of(tessellate(Plane{splat(0.5), {1, 1, 1}}, {}, cube)), 0.75 * sqrt(3.0), 1e-6);
  const Pose<double> upright{rotation_by({0, 0, pi / 2}), {0.25, 9, 0}};
  expect_bounds(tessellate(Plane{}, upright, cube), {0.25, 0, 0}, {0.25, 1, 1});
  EXPECT_THAT(tessellate(Plane{}, {{}, {0, 2, 0}}, cube).triangles, testing::IsEmpty());
}

}  // namespace
}  // namespace cruor
