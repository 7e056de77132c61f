// Keeps track of the symbols that a text has used, and refuses those that do not go with them.
//
// Only the meaning of `1` is ever in doubt. Every other symbol is a mine or safe wherever it
// stands, so symbols are learnt as they turn up, however far into the file that is.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "minegrid/formats/text/cells.hpp"
#include "minegrid/formats/text/lines.hpp"

namespace minegrid {

class TextSymbols {
 public:
  explicit TextSymbols(CellSyntax syntax) : syntax_(std::move(syntax)) {}

  const CellSyntax& syntax() const { return syntax_; }
  Symbols seen() const { return seen_; }

  /// The first one-byte symbols that were seen; zero before that.
  char mine_byte() const { return mine_byte_; }
  char safe_byte() const { return safe_byte_; }

  /// Whether a row with these symbols has any to learn.
  bool is_news(Symbols row) const { return (row & ~seen_) != 0; }

  /// Whether a row with these symbols must wait for settle_digits().
  bool must_settle_digits(Symbols row) const {
    return syntax_.symbol_of('1') == symbol::unsettled_one &&
           (row & (symbol::unsettled_one | symbol::count)) != 0;
  }

  /// Takes the symbols of the first row with a digit above 0, and of the row below. Counts have a
  /// mine beside them; without one, `1` is the mine.
  void settle_digits(Symbols nearby);

  /// Takes in the symbols of a row. Throws InputError at the first that clashes, or at a count
  /// unless the text `may_be_solved`.
  void learn_row(const TextLines& lines, const Line& line, bool may_be_solved);

  /// Takes in a byte of rows that were fetched, which cannot clash.
  void learn_fetched(char byte);

 private:
  void note(Symbols symbol, std::string_view text);
  std::string explain(Clash clash, std::string_view text) const;

  CellSyntax syntax_;
  Symbols seen_ = 0;
  char mine_byte_ = 0;
  char safe_byte_ = 0;
  std::string first_mine_;
  std::string first_safe_;
};

}  // namespace minegrid
