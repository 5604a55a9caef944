#pragma once

#include <string>
#include <vector>

namespace cruor {

struct Point {
  double x = 0, y = 0;
};

struct Curve {
  std::string label;
  std::vector<Point> points;
};

}  // namespace cruor
