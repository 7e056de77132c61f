// The three functions that our programs need from Highway's shared library.
//
// Version 1.0.3 of that library spends some 5 ms calibrating a benchmark timer whenever it is
// loaded, which is most of a run on one small board, and Debian has no static build of it. With
// these definitions the linker leaves it out. They are for that version on x86-64 alone, and only
// for our programs: a user of our library may well be using Highway too.

#include <cpuid.h>
#include <hwy/targets.h>

#include <cstdint>

namespace hwy {
namespace {

std::int64_t disabled = 0;

/// Clang 14's __builtin_cpu_supports has no names for F16C, LZCNT and VAES.
bool has_ecx_bit(unsigned leaf, unsigned bit) {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  return __get_cpuid_count(leaf, 0, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit) != 0;
}

/// Each target needs all that the one before it does. The compiler's test also makes sure that the
/// operating system saves the registers.
std::int64_t detect_targets() {
  std::int64_t targets = HWY_SCALAR | HWY_EMU128;
  if (!(__builtin_cpu_supports("sse3") && __builtin_cpu_supports("ssse3"))) return targets;
  targets |= HWY_SSSE3;

  if (!(__builtin_cpu_supports("sse4.1") && __builtin_cpu_supports("sse4.2") &&
        __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("pclmul") &&
        __builtin_cpu_supports("aes")))
    return targets;
  targets |= HWY_SSE4;

  if (!(__builtin_cpu_supports("avx") && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("fma") && has_ecx_bit(1, bit_F16C) &&
        has_ecx_bit(0x80000001, bit_LZCNT)))
    return targets;
  targets |= HWY_AVX2;

  if (!(__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")))
    return targets;
  targets |= HWY_AVX3;

  if (!(__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg") &&
        __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("vpclmulqdq") &&
        has_ecx_bit(7, bit_VAES)))
    return targets;
  return targets | HWY_AVX3_DL;
}

}  // namespace

std::int64_t SupportedTargets() {
  static const std::int64_t detected = detect_targets();
  return detected & ~disabled;
}

void DisableTargets(std::int64_t disabled_targets) {
  disabled = disabled_targets;
  GetChosenTarget().DeInit();
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

}  // namespace hwy
