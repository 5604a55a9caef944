#pragma once

#include <string>
#include <vector>

#include "validate/cases.hpp"

namespace cruor::validate {

/// An SVG page of a case's curves: the expected ones dashed in black, and the measured in colour.
std::string plot_svg(const Case& subject, const std::vector<Curve>& expected,
                     const std::vector<Curve>& measured);

}  // namespace cruor::validate
