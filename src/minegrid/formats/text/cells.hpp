// Cuts a line into cells and tells what each one is. With text_lines.hpp, this is where the many
// ways of saving a board become one; rows that are already clean never come here.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "minegrid/base/text.hpp"
#include "minegrid/formats/text/lines.hpp"

namespace minegrid {

/// A set of the kinds of symbol below.
using Symbols = std::uint32_t;

namespace symbol {
inline constexpr Symbols star = 1 << 0;
inline constexpr Symbols hash = 1 << 1;
inline constexpr Symbols cross = 1 << 2;
inline constexpr Symbols minus_one = 1 << 3;
inline constexpr Symbols one_as_mine = 1 << 4;
inline constexpr Symbols named_mine = 1 << 5;
inline constexpr Symbols dot = 1 << 6;
inline constexpr Symbols ring = 1 << 7;
inline constexpr Symbols zero = 1 << 8;
inline constexpr Symbols count = 1 << 9;  ///< 2 to 8, and 1 on a solved board.
inline constexpr Symbols named_safe = 1 << 10;
inline constexpr Symbols empty = 1 << 11;          ///< Nothing between two separators.
inline constexpr Symbols unsettled_one = 1 << 12;  ///< A 1 that may be a mine or a count.
inline constexpr Symbols unknown = 1 << 13;
inline constexpr Symbols gap = 1 << 14;  ///< A space or tab that is no cell.

inline constexpr Symbols mines = star | hash | cross | minus_one | one_as_mine | named_mine;
inline constexpr Symbols safes = dot | ring | zero | count | named_safe;
inline constexpr Symbols digits = zero | count | one_as_mine | unsettled_one;
/// The mines that a board of counts may have.
inline constexpr Symbols solved_mines = star | minus_one | named_mine;
}  // namespace symbol

/// Why some symbols cannot be on one board.
enum class Clash { none, unknown, two_mines, players_view, counts_without_mines, odd_pair };
Clash clash_among(Symbols symbols);

/// The one or two whole numbers that a line consists of, as a size header does.
struct Numbers {
  std::size_t count = 0;  ///< Zero for any other line.
  std::array<std::uint64_t, 2> values{};
};
Numbers numbers_in(std::string_view line);

/// How one file writes its cells.
class CellSyntax {
 public:
  /// Symbols that are named take the place of the usual ones on their side.
  CellSyntax(std::string_view mine_chars, std::string_view safe_chars);

  /// Zero where each character is a cell. A space stands for any run of spaces and tabs.
  char separator = 0;
  /// Whether the first field of each line is a row label.
  bool has_index = false;

  const std::string& mine_chars() const { return mine_chars_; }
  const std::string& safe_chars() const { return safe_chars_; }

  Symbols symbol_of(char c) const { return symbols_[static_cast<unsigned char>(c)]; }
  /// Says what `1` is from now on.
  void settle_one(Symbols meaning) { symbols_['1'] = meaning; }

  /// Calls `visit(symbol, text)` for each cell until it returns false. The text is part of `line`.
  template <class Visit>
  void for_each_cell(std::string_view line, Visit visit) const;

  struct Tally {
    Symbols symbols = 0;
    std::uint64_t cells = 0;
  };
  Tally tally(std::string_view line, std::uint64_t most_cells = UINT64_MAX) const;

  bool is_blank(std::string_view line) const;

  /// The first line from `line` on that is not blank.
  std::optional<Line> first_filled(TextLines& lines, std::optional<Line> line) const;

  /// Whether under half of what the line holds is among `symbols`.
  bool is_mostly_foreign(std::string_view line, Symbols symbols) const;

 private:
  struct Token {
    Symbols symbol;
    std::size_t length;
  };

  /// A cell that may take several bytes: `-1`, or a character outside ASCII.
  Token long_cell_at(std::string_view text) const;
  Symbols symbol_of_field(std::string_view field) const;

  std::array<Symbols, 256> symbols_;
  std::string mine_chars_;
  std::string safe_chars_;
};

/// Cuts a line at its separators, and takes spaces and quotes off each field.
class Fields {
 public:
  Fields(std::string_view line, char separator)
      : rest_(separator == ' ' ? trimmed(line) : line), separator_(separator) {}

  std::optional<std::string_view> next();

 private:
  std::string_view rest_;
  char separator_;
  bool ended_ = false;
};

template <class Visit>
void CellSyntax::for_each_cell(std::string_view line, Visit visit) const {
  if (separator != 0) {
    Fields fields(line, separator);
    if (has_index) fields.next();
    while (const auto field = fields.next()) {
      if (!visit(symbol_of_field(*field), *field)) return;
    }
    return;
  }
  for (std::size_t i = 0; i < line.size();) {
    Token cell{symbol_of(line[i]), 1};
    if (cell.symbol == symbol::unknown) cell = long_cell_at(line.substr(i));
    if (cell.symbol != symbol::gap && !visit(cell.symbol, line.substr(i, cell.length))) return;
    i += cell.length;
  }
}

}  // namespace minegrid
