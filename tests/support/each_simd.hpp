// Running a suite's tests on every SIMD target that the CPU has.
#pragma once

#include <gtest/gtest.h>

#include <random>
#include <string>

#include "minegrid/grid/simd.hpp"

namespace minegrid::test {

/// Instantiate it with `testing::ValuesIn(available_simd())` and `simd_name`.
class OnEachSimd : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    select_simd(GetParam());
    ASSERT_EQ(active_simd(), GetParam());
  }
  void TearDown() override { select_simd("auto"); }

  std::mt19937_64 random_{2024};
};

inline std::string simd_name(const testing::TestParamInfo<std::string>& target) {
  return target.param;
}

}  // namespace minegrid::test
