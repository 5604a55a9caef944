#include "validate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "io/output/output_folder.hpp"
#include "io/report/plot.hpp"
#include "measure/pass_times.hpp"
#include "platform.hpp"
#include "random_scenes.hpp"
#include "validate/cases.hpp"

namespace cruor {
namespace {

using namespace validate;

constexpr const char* row_format = "{:<24}{:>10}  {:<36}{:>10}{:>10}{:>9}{:>7}  {:<6}{:>7}\n";

void print_row(const Case& subject, const std::string& spacing, const Check& check, double wall) {
  const bool is_bound = check.rule != Check::Rule::within;
  const char* relation = check.rule == Check::Rule::under ? "< " : ">= ";
  const bool has_error = !is_bound && check.expected != 0;
  fmt::print(row_format, subject.name, spacing, check.quantity,
             fmt::format("{}{:.4g}", is_bound ? relation : "", check.expected),
             fmt::format("{:.4g}", check.measured),
             has_error ? fmt::format("{:+.1f} %", 100 * (check.measured / check.expected - 1)) : "",
             has_error ? fmt::format("{:.3g} %", 100 * check.tolerance) : "",
             check.passes() ? "pass" : "FAIL", fmt::format("{:.1f}", wall));
}

/// Prints the case's rows and writes its plot. Returns whether it passed.
bool run_case(const Case& subject, const ValidateOptions& options, const OutputFolder& folder) {
  const PressureMethod pressure =
      options.pressure == "dfsph" ? PressureMethod::dfsph : PressureMethod::pcisph;
  bool passed = true;
  Plot plot{subject.name, subject.x_label, subject.y_label};
  for (std::size_t k = 0; k < (options.coarse ? 1 : subject.spacings.size()); ++k) {
    const std::string spacing = fmt::format("{:.3g} mm", subject.spacings[k] / mm);
    try {
      Result result;
      const double wall = seconds_for([&] {
        result = subject.run({subject.spacings[k], pressure, options.execution});
      });
      for (const Check& check : result.checks) print_row(subject, spacing, check, wall);
      passed &= std::ranges::all_of(result.checks, &Check::passes);
      plot.references = result.expected;
      for (const Curve& curve : result.measured) {
        plot.curves.push_back({spacing + ": " + curve.label, curve.points});
      }
    } catch (const std::runtime_error& error) {
      fmt::print("{:<24}{:>10}  FAIL: {}\n", subject.name, spacing, error.what());
      passed = false;
    }
    std::fflush(stdout);
  }
  std::string stem = subject.name;
  std::ranges::replace(stem, '/', '_');
  folder.write("plots/" + stem + ".svg", plot_svg(plot));
  return passed;
}

}  // namespace

void run_validation(const ValidateOptions& options) {
  const std::vector<Case> cases = select_cases(options.cases);
  if (options.list) {
    for (const Case& each : cases) fmt::print("{}\n", each.name);
    return;
  }
  // An empty world refuses bad execution options before anything is written.
  const World empty({.spacing = mm}, options.execution);
  if (options.random > 0) return run_random_scenes(options);
  const FolderLock lock(options.out);
  const OutputFolder folder(options.out, {}, {".cruor-plots", {}, {"plots"}});

  fmt::print(row_format, "case", "spacing", "quantity", "expected", "measured", "error", "limit",
             "result", "wall s");
  int failed = 0;
  for (const Case& each : cases) failed += run_case(each, options, folder) ? 0 : 1;
  if (failed > 0)
    throw std::runtime_error(fmt::format("{} of {} cases failed", failed, cases.size()));
  fmt::print("All passed. Plots: {}\n", (std::filesystem::path(options.out) / "plots").string());
}

}  // namespace cruor
