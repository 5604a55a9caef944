#include "io/scene/quantity.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "scene/refusal.hpp"

namespace cruor {
namespace {

using testing::HasSubstr;

TEST(Quantity, ConvertsUnitsAsPeopleTypeThem) {
  const struct {
    const Kind& kind;
    double value;
    std::vector<const char*> spellings;
  } cases[] = {
      {kinds::length,
       0.0007,
       {"0.0007", "0.7 mm", "0.7mm", " +.7  MM ", "0,7 mm", "700 µm", "700 μm", "700um", "7E-2 cm",
        "0.7\u00a0mm", "700 microns", "700 ΜM"}},
      {kinds::length, -0.0254, {"-1 in", "\u221225.4 mm"}},
      {kinds::length, 0.002, {"6 Fr", "6fr"}},
      {kinds::volume,
       5e-6,
       {"5 mL", "5 ml", "5 ML", "5cc", "5 cm³", "5 cm^3", "5000 µL", "5 mℓ", "5 mls", "5000 mcL"}},
      {kinds::time, 90, {"1.5 min", "90 S", "90000 ms", "0.025 h"}},
      {kinds::rate, 1.2, {"72 bpm", "72 BPM", "1.2 hz", "72/min", "72 beats/min", "1.2 1/s"}},
      {kinds::speed, 0.02, {"20 mm/s", "1.2 m/min"}},
      {kinds::acceleration, 9.81, {"9.81 m/s²", "981 cm/s^2", "9.81 m/s/s"}},
      {kinds::flow_rate, 5e-7, {"30 mL/min", "30 cc / min", "0.5 ml/sec", "1.8 L/h", "5e-7 m3/s"}},
      {kinds::density, 1060, {"1060 kg/m3", "1.06 g/mL", "1,06 g/cc", "1.06 g/cm³"}},
      {kinds::pressure, 15998.6864898, {"120 mmHg", "120 mm Hg", "15.9986864898 KPA"}},
      {kinds::pressure, 980.665, {"10 cmH2O", "10 cm H₂O"}},
      {kinds::viscosity,
       0.0035,
       {"3.5 mPa s", "3.5 mPa.s", "3.5 mPa·s", "3.5 mpas", "3.5 cP", "0.0035 Pa*s", "0.035 P"}},
      {kinds::kinematic_viscosity, 0.001, {"1000 cSt", "1000 mm²/s", "10 St"}},
      {kinds::tension, 0.056, {"56 mN/m", "56 dyn/cm", "0,056 N/m"}},
      {kinds::power, 30, {"30 W"}},
      {kinds::angle,
       pi / 2,
       {"90 deg", "90°", "90º", "90˚", "90 Degrees", "1.5707963267948966 rad"}},
      {kinds::temperature, 310.15, {"37 C", "37 °C", "37℃", "310.15 K"}},
      {kinds::number, 0.6, {"0.6", "60 %"}},
  };
  for (const auto& [kind, value, spellings] : cases) {
    for (const char* text : spellings) EXPECT_DOUBLE_EQ(parse_quantity(text, kind), value) << text;
  }
}

TEST(Quantity, RightAnglesAreExact) {
  EXPECT_EQ(parse_quantity("180 deg", kinds::angle), pi);
  EXPECT_EQ(format_angle(pi / 2), "90 deg");
}

TEST(Quantity, AnAngleTooLargeForDegreesIsWrittenInRadians) {
  EXPECT_EQ(format_angle(1e308), "1e+308 rad");
}

TEST(Quantity, RefusalsNameTheCause) {
  const struct {
    const char* text;
    const Kind& kind;
    const char* cause;
  } cases[] = {
      {"3 mL", kinds::length, "is a volume; expected a length"},
      {"3.5 mPa", kinds::viscosity, "is a pressure"},
      {"3 furlongs", kinds::length, "unit \"furlongs\""},
      {"3 mm/", kinds::length, "unit \"mm/\""},
      {"1 mpa", kinds::pressure, "ambiguous unit"},
      {"1,000 cSt", kinds::kinematic_viscosity, "write 1000 or 1.000"},
      {"1.2.3 mm", kinds::length, "is not one number"},
      {"1.5 2 mm", kinds::length, "is not one number"},
      {"1\u202f060 kg/m3", kinds::density, "no separator between thousands"},
      {"1.060,5 kg/m3", kinds::density, "no separator between thousands"},
      {"1'060 kg/m3", kinds::density, "no separator between thousands"},
      {"90", kinds::angle, "needs a unit"},
      {"", kinds::length, "has no number"},
      {"nan", kinds::length, "has no number"},
      {"1e999 m", kinds::length, "out of range"},
  };
  for (const auto& each : cases) {
    EXPECT_THAT(refusal([&] { parse_quantity(each.text, each.kind); }), HasSubstr(each.cause));
  }
}

TEST(Quantity, ReadsVectorsInEveryUsualForm) {
  for (const char* text : {"10.5 -20 0 mm", "10.5, -20, 0 mm", "10.5,-20,0mm", "(10.5, -20, 0) mm",
                           "10,5 -20,0 0 mm", "10,5;-20;0 mm", "10.5 mm -2cm 0", "0.0105 -.02 0"}) {
    const Vec3d vector = parse_vector(text, kinds::length);
    EXPECT_EQ((std::array{vector.x, vector.y, vector.z}), (std::array{0.0105, -0.02, 0.0})) << text;
  }
  for (const char* text : {"", "1 2 mm", "1 2 3 4 mm", "1 mm 2 3", "1,5,2,3 mm", "1 2 3 s"}) {
    EXPECT_THROW(parse_vector(text, kinds::length), InputError) << text;
  }
}

TEST(Quantity, MillimetresGiveTheBitsOfMetres) {
  EXPECT_TRUE(rc::check([](int micrometres) {
    RC_ASSERT(parse_quantity(fmt::format("{} mm", micrometres / 1e3), kinds::length) ==
              micrometres / 1e6);
  }));
}

TEST(Quantity, PrintedNumbersAndAnglesReadBackExactly) {
  EXPECT_TRUE(rc::check([](double value) {
    RC_ASSERT(parse_quantity(fmt::format("{}", value), kinds::length) == value);
    RC_ASSERT(parse_quantity(format_angle(value), kinds::angle) == value);
  }));
}

}  // namespace
}  // namespace cruor
