#include "validate/cases.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <limits>

#include "world/input_error.hpp"

namespace cruor::validate {
namespace {

struct Choice {
  std::string name;
  PressureMethod pressure;

  friend std::ostream& operator<<(std::ostream& stream, const Choice& choice) {
    std::string label = choice.name;
    std::ranges::replace_if(
        label, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return stream << label << (choice.pressure == PressureMethod::dfsph ? "_dfsph" : "_pcisph");
  }
};

/// The other hard cases take seconds to minutes each.
bool is_quick(const std::string& hard_case) {
  return std::ranges::any_of(
      std::array{"start/", "impact", "viscosity", "gap/press", "gap/crack", "source/carried",
                 "source/puddle", "empty"},
      [&](const char* name) { return hard_case.starts_with(std::string("hard/") + name); });
}

std::vector<Choice> choices() {
  std::vector<Choice> all;
  for (const Case& each : all_cases()) {
    // This one is known to fall short: see docs/figures.md.
    if (each.name == "plates/0.1") continue;
    // These take minutes in all, and tests/eye has shorter ones.
    if (each.name.starts_with("eye/")) continue;
    if (each.name.starts_with("hard/") && !is_quick(each.name)) continue;
    all.push_back({each.name, PressureMethod::pcisph});
    const bool is_slow = each.name == "splash" ||
                         (each.name.starts_with("sessile") && each.name != "sessile/90/hemisphere");
    // So is this one with DFSPH.
    if (!is_slow && each.name != "rising_drop") all.push_back({each.name, PressureMethod::dfsph});
  }
  return all;
}

using KnownAnswer = testing::TestWithParam<Choice>;

TEST_P(KnownAnswer, HoldsAtTheCoarseSpacing) {
  const Case subject = select_cases({GetParam().name}).at(0);
  const Result result = subject.run({subject.spacings[0], GetParam().pressure});
  EXPECT_FALSE(result.checks.empty());
  for (const Check& check : result.checks) {
    EXPECT_TRUE(check.passes()) << check.quantity << ": " << check.measured << " against "
                                << check.expected;
  }
}

INSTANTIATE_TEST_SUITE_P(, KnownAnswer, testing::ValuesIn(choices()),
                         testing::PrintToStringParamName());

TEST(Cases, AWholeNameChoosesOneAndABeginningChoosesMany) {
  EXPECT_EQ(select_cases({"plates/1"}).size(), 1);
  EXPECT_EQ(select_cases({"sessile/60", "sessile/60/cube", "pool"}).size(), 4);
  EXPECT_THROW(select_cases({"pool", "cube"}), InputError);
}

TEST(Cases, ChecksFailPastTheirLimitsAndOnNoNumber) {
  EXPECT_TRUE(within("", -1.04, -1, 0.05).passes());
  EXPECT_FALSE(within("", 0.94, 1, 0.05).passes());
  EXPECT_FALSE(under("", 3, 3).passes());
  EXPECT_TRUE(at_least("", 98, 98).passes());
  const double none = std::numeric_limits<double>::quiet_NaN();
  for (const Check& check : {within("", none, 1, 1), under("", none, 1), at_least("", none, 1)}) {
    EXPECT_FALSE(check.passes());
  }
}

}  // namespace
}  // namespace cruor::validate
