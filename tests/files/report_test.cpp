#include "io/report/report.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace cruor {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Plot, LongCurveStaysSmallAndKeepsItsPeak) {
  Curve curve;
  for (int i = 0; i <= 100'000; ++i) curve.points.push_back({i * 1e-5, i == 50'000 ? 10.0 : 0});
  const std::string svg = plot_svg({.curves = {curve}});
  EXPECT_LT(svg.size(), 10'000);
  EXPECT_THAT(svg, HasSubstr("L266.0 34.0"));  // the middle of the frame's top
}

TEST(Plot, MissingValuesLeaveAGap) {
  const std::string svg = plot_svg({.curves = {{"", {{0, 0}, {0.5, NAN}, {1, 1}}}}});
  EXPECT_THAT(svg, HasSubstr("'M70.0 250.0h0M462.0 34.0h0'"));
}

TEST(Plot, FlatOrEmptyCurvesHaveFiniteAxes) {
  for (const double value : {0.0, -3.0, 1e-20, 1e9, std::nan("")}) {
    for (const bool from_zero : {true, false}) {
      const std::string svg = plot_svg({.curves = {{"", {{0, value}}}}, .from_zero = from_zero});
      EXPECT_THAT(svg, testing::AllOf(Not(HasSubstr("nan")), Not(HasSubstr("inf"))));
      EXPECT_LT(svg.size(), 3000);
    }
  }
}

TEST(KeyFrames, SpreadOverARunOfAnyLength) {
  for (const int count : {1, 6, 7, 32, 33, 34, 91, 5000}) {
    KeyFrames frames;
    for (int k = 0; k < count; ++k) frames.add(k, {1, 1, {1, 2, 3}});
    const std::vector<KeyFrame> chosen = frames.chosen();
    ASSERT_EQ(chosen.size(), std::min(count, 6));
    EXPECT_EQ(chosen.back().time, count - 1);
    for (std::size_t k = 0; k + 1 < chosen.size(); ++k) {
      EXPECT_NEAR(chosen[k].time, static_cast<double>(k) * (count - 1) / 5, 0.5 + 0.06 * count);
    }
  }
}

TEST(KeyFrames, LargePictureIsAveragedDown) {
  Picture stripes{1281, 4, std::vector<std::uint8_t>(3 * 1281 * 4)};
  std::fill_n(stripes.rgb.begin(), 3 * 1281, 90);
  KeyFrames frames;
  frames.add(0, stripes);
  const Picture small = frames.chosen()[0].picture;
  EXPECT_EQ(std::pair(small.width, small.height), std::pair(427, 2));
  EXPECT_EQ(std::pair(+small.rgb.front(), +small.rgb.back()), std::pair(30, 0));
}

TEST(History, GivesTheSolverSHealthBetweenFrames) {
  const WorldDefinition definition;
  History history(definition);
  history.add({1,
               0.5,
               {.steps = 100,
                .mean_pressure_iterations = 2,
                .mean_compression = 0.001,
                .particle_seconds = 10}},
              {});
  history.add({2,
               2.5,
               {.steps = 300,
                .mean_pressure_iterations = 4,
                .mean_compression = 0.004,
                .particle_seconds = 40}},
              {});
  std::vector<double> last;
  for (const Plot& plot : history.solver_plots()) last.push_back(plot.curves[0].points.back().y);
  EXPECT_THAT(last, testing::Pointwise(testing::DoubleNear(1e-12), {5.0, 5.0, 0.5, 0.0, 2.0}));
}

TEST(Report, StaysSmallForManyProbesAndFrames) {
  Scene scene{.world = {.spacing = 1e-3}};
  for (int k = 0; k < 200; ++k) {
    scene.world.probes.push_back({std::to_string(k), ProbeKind::pressure, Vec3d{}, {}});
  }
  const World world(scene.world);
  History history(world.definition());
  for (int k = 0; k < 5000; ++k) {
    history.add({.time = k / 30.0, .readings = {.probes = std::vector(200, std::sin(k))}}, {});
  }
  const std::string page = report_html({"many", scene, world, {}, history, {}});
  EXPECT_LT(page.size(), 200'000);
  EXPECT_THAT(page, HasSubstr("176 more"));
}

}  // namespace
}  // namespace cruor
