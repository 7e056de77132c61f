// The judges that `stress` can stand in for: what each gives a program, and what it expects back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "minegrid/formats/format.hpp"
#include "minegrid/play/answer_check.hpp"
#include "stress/cases.hpp"

namespace minegrid::cli {

struct Judge {
  std::string_view task;  ///< The command that gives the right answers.
  std::string_view style;
  Encoding input;
  Shape largest;
  std::size_t most_cases = 1;  ///< In one input.
  AnswerLayout layout = AnswerLayout::grids;
  /// Appends the right answer to the case with this number.
  void (*answer)(std::uint64_t number, const Case& asked, std::string& out) = nullptr;

  bool has_games() const { return input.holds.opened_cells; }
  bool has_only_squares() const { return input.holds.only_squares; }

  std::string input_for(const Cases& cases) const;
  std::string answers_to(const Cases& cases) const;
};

/// The first of each task is its default.
std::span<const Judge> all_judges();

}  // namespace minegrid::cli
