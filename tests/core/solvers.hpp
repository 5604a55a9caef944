#pragma once

#include <gtest/gtest.h>

#include "core/scenes.hpp"

/// Declares a suite whose tests run with each pressure solver, which GetParam() gives.
#define CRUOR_SUITE_FOR_BOTH_SOLVERS(Suite)                                                  \
  using Suite /* NOLINT */ = ::testing::TestWithParam<PressureMethod>;                       \
  INSTANTIATE_TEST_SUITE_P(, Suite,                                                          \
                           ::testing::Values(PressureMethod::pcisph, PressureMethod::dfsph), \
                           [](const auto& test) { return test.index == 0 ? "pcisph" : "dfsph"; })
