#include "minegrid/grid/simd.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>

#include "minegrid/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "minegrid/grid/simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {
std::int64_t running_target() { return HWY_TARGET; }
}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace minegrid {
namespace {

HWY_EXPORT(running_target);

/// Our name for one of Highway's targets. Several of them may share a name.
std::string_view family_of(std::int64_t target) {
  if (target == HWY_SCALAR || target == HWY_EMU128) return "portable";
  const std::string_view name = hwy::TargetName(target);
  if (name.starts_with("AVX3") || name.starts_with("AVX10")) return "avx512";
  if (name == "AVX2") return "avx2";
  if (name == "SSE4") return "sse4";
  if (name == "SSE2") return "portable";  // Newer Highway builds nothing plainer for x86-64.
  if (name.starts_with("SVE")) return "sve";
  if (name.starts_with("NEON")) return "neon";
  return "";
}

/// Best first. Highway is asked once, because asking again undoes DisableTargets().
const std::vector<std::int64_t>& usable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::vector<std::string> available_simd() {
  std::vector<std::string> names;
  for (const std::int64_t target : usable_targets()) {
    const std::string_view name = family_of(target);
    if (!name.empty() && (names.empty() || names.back() != name)) names.emplace_back(name);
  }
  return names;
}

void select_simd(std::string_view name) {
  for (const std::int64_t target : usable_targets()) {
    if (!family_of(target).empty() && (name == "auto" || name == family_of(target))) {
      hwy::DisableTargets(target - 1);  // Better targets have lower bits.
      return;
    }
  }
  throw Error(fmt::format("SIMD target '{}' is not available here; choose from auto, {}", name,
                          fmt::join(available_simd(), ", ")));
}

std::string active_simd() { return std::string(family_of(HWY_DYNAMIC_DISPATCH(running_target)())); }

}  // namespace minegrid
#endif
