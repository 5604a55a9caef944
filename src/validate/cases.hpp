#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "validate/measures.hpp"
#include "world/world.hpp"

// Simulations whose answers are known, from theory or from experiment.
namespace cruor::validate {

inline constexpr double mm = 1e-3, g = 9.81;

/// One measurement against what it should be. The quantity's name ends in its unit.
struct Check {
  enum class Rule { within, under, at_least };

  std::string quantity;
  double measured = 0;
  Rule rule = Rule::within;
  double expected = 0;   ///< or the bound
  double tolerance = 0;  ///< for `within`, as a share of `expected`

  bool passes() const;
};

Check within(std::string quantity, double measured, double expected, double tolerance);
Check under(std::string quantity, double measured, double bound);
Check at_least(std::string quantity, double measured, double bound);

struct Result {
  std::vector<Check> checks;
  std::vector<Curve> expected, measured;
};

/// How one run of a case is made.
struct Trial {
  double spacing = 0;
  PressureMethod pressure = PressureMethod::pcisph;
  Execution execution;

  World start(WorldDefinition definition) const;
};

struct Case {
  std::string name;                ///< such as "sessile/60/cube"
  std::array<double, 2> spacings;  ///< m, the coarser first
  std::string x_label, y_label;
  std::function<Result(const Trial&)> run;
};

std::vector<Case> drop_cases();
std::vector<Case> hard_far_cases();
std::vector<Case> hard_gap_cases();
std::vector<Case> hard_leak_cases();
std::vector<Case> hard_motion_cases();
std::vector<Case> hard_source_cases();
std::vector<Case> hard_start_cases();
std::vector<Case> shear_cases();
std::vector<Case> spreading_cases();
std::vector<Case> tamponade_cases();
std::vector<Case> tank_cases();
std::vector<Case> all_cases();

/// The cases of these names; a name that none has stands for all that start with it. No names
/// means every case. Throws InputError for a name that matches nothing.
std::vector<Case> select_cases(const std::vector<std::string>& names);

}  // namespace cruor::validate
