#include "validate/cases.hpp"

#include <algorithm>
#include <set>

#include "world/check.hpp"

namespace cruor::validate {

bool Check::passes() const {
  if (rule == Rule::under) return measured < expected;
  if (rule == Rule::at_least) return measured >= expected;
  return abs(measured - expected) <= tolerance * abs(expected);
}

Check within(std::string quantity, double measured, double expected, double tolerance) {
  return {std::move(quantity), measured, Check::Rule::within, expected, tolerance};
}

Check under(std::string quantity, double measured, double bound) {
  return {std::move(quantity), measured, Check::Rule::under, bound};
}

Check at_least(std::string quantity, double measured, double bound) {
  return {std::move(quantity), measured, Check::Rule::at_least, bound};
}

World Trial::start(WorldDefinition definition) const {
  definition.spacing = spacing;
  definition.solver.pressure = pressure;
  return World(definition, execution);
}

std::vector<Case> all_cases() {
  std::vector<Case> cases;
  for (const auto& group :
       {tank_cases(), shear_cases(), drop_cases(), spreading_cases(), tamponade_cases(),
        hard_motion_cases(), hard_start_cases(), hard_leak_cases(), hard_gap_cases(),
        hard_source_cases(), hard_far_cases()}) {
    cases.insert(cases.end(), group.begin(), group.end());
  }
  return cases;
}

std::vector<Case> select_cases(const std::vector<std::string>& names) {
  std::vector<Case> cases = all_cases();
  if (names.empty()) return cases;
  std::vector<std::string> known(cases.size());
  std::ranges::transform(cases, known.begin(), &Case::name);
  std::set<std::string> chosen;
  for (const std::string& name : names) {
    const bool is_whole = std::ranges::count(known, name) > 0;
    const auto matches = [&](const std::string& each) {
      return is_whole ? each == name : each.starts_with(name);
    };
    if (std::ranges::none_of(known, matches))
      throw InputError("", unknown_name("case", name, known));
    std::ranges::copy_if(known, std::inserter(chosen, chosen.end()), matches);
  }
  std::erase_if(cases, [&](const Case& each) { return !chosen.contains(each.name); });
  return cases;
}

}  // namespace cruor::validate
