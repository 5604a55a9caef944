#pragma once

#include "commands.hpp"

namespace cruor {

struct BenchOptions {
  SceneOptions scene;  ///< with no file, the built-in dam breaks
  std::vector<double> particles{1e3, 1e4, 1e5, 1e6};
  double duration = 1;  ///< s of each dam break
  std::string pressure = "pcisph";
  std::vector<std::string> features;  ///< to time in place of the dam breaks
  Execution execution;
};

void bench(const BenchOptions& options);
void bench_features(const BenchOptions& options);

}  // namespace cruor
