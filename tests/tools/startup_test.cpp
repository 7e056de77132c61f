// The programs may look at the CPU themselves (tools/startup/), while this test asks Highway.

#include "minegrid/grid/simd.hpp"
#include "tools/programs.hpp"

namespace minegrid::test {
namespace {

using Startup = Programs;

TEST_F(Startup, FindsTheSimdTargetsThatHighwayFinds) {
  const Strings names = available_simd();
  EXPECT_THAT(out("minegrid --version"), HasSubstr("target: " + names.front() + ")"));
  for (const std::string& name : names) {
    EXPECT_THAT(out("minegrid --version --simd " + name), HasSubstr("target: " + name + ")"));
  }
}

}  // namespace
}  // namespace minegrid::test
