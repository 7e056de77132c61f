// Densities as exact decimals, so that a sweep hits its end and a result names what was asked for.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace minegrid {

/// A number from 0 to 1 with at most 18 decimal places.
class Decimal {
 public:
  static constexpr int places = 18;
  static constexpr std::uint64_t units_in_one = 1'000'000'000'000'000'000;

  /// Zero.
  Decimal() = default;

  /// Reads forms such as `0.156`, `.5`, `1` and `1e-9`. Throws Error at anything else, and at a
  /// number that is outside 0-1 or has too many places.
  static Decimal parse(std::string_view text);

  /// The shortest form without an exponent: `0`, `0.5`, `0.000000001`, `1`.
  std::string text() const;

  /// The value in units of the last place.
  std::uint64_t units() const { return units_; }

  auto operator<=>(const Decimal&) const = default;

 private:
  explicit Decimal(std::uint64_t units) : units_(units) {}
  friend std::vector<Decimal> parse_densities(std::string_view list);

  std::uint64_t units_ = 0;
};

/// The most densities that one list may name.
inline constexpr std::size_t max_densities = 1'000'000;

/// Reads a comma-separated list of densities and of ranges FROM:TO:STEP, which include TO if a
/// step lands on it. Throws Error.
std::vector<Decimal> parse_densities(std::string_view list);

}  // namespace minegrid
