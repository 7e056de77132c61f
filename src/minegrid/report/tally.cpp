#include "minegrid/report/tally.hpp"

#include <cmath>

namespace minegrid {

double Moments::mean() const {
  return static_cast<double>(static_cast<long double>(sum) / static_cast<long double>(count));
}

std::optional<double> Moments::deviation() const {
  if (count < 2) return std::nullopt;
  // Squares are taken about the whole number nearest the mean, still exactly. What remains to be
  // subtracted is then at most half of them, so no digits cancel.
  const Wide centre = (sum + count / 2) / count;
  const Wide squares = sum_of_squares - 2 * centre * sum + centre * centre * count;
  const auto excess = static_cast<long double>(static_cast<std::int64_t>(sum - centre * count));
  const auto n = static_cast<long double>(count);
  return static_cast<double>(
      std::sqrt((static_cast<long double>(squares) - excess * excess / n) / (n - 1)));
}

void Tally::add(const Tally& other) {
  boards += other.boards;
  columns.resize(other.columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i].add(other.columns[i]);
  for (const auto& [value, count] : other.boards_by_value) boards_by_value[value] += count;
}

}  // namespace minegrid
