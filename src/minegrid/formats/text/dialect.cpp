// A title is known by having few of the board's symbols, and the symbols are known from the lines
// that are no titles. The circle is broken by a vote: a line takes part only if it would be a
// faultless row of some board, which a title hardly ever is.

#include "minegrid/formats/text/dialect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace minegrid {
namespace {

constexpr std::size_t sample_rows = 8;
constexpr std::uint64_t sample_bytes = 64 << 10;
constexpr std::uint64_t sample_cells = 256;

/// A line that could be a row.
struct Sample {
  Line line;
  char separator = 0;
  Symbols symbols = 0;
  bool is_doubtful = false;  ///< It could as well be a size header or an empty comment.
};

char listed_separator_in(std::string_view text, const CellSyntax& syntax) {
  // Semicolons come first because they go with decimal commas.
  for (const char c : {';', ','}) {
    if (syntax.symbol_of(c) == symbol::unknown && text.find(c) != std::string_view::npos) return c;
  }
  return 0;
}

std::optional<Sample> as_row(const Line& line, std::string_view text, CellSyntax& syntax) {
  const char listed = listed_separator_in(text, syntax);
  for (const char separator : {listed, '\t', ' '}) {
    syntax.separator = separator;
    Symbols symbols = syntax.tally(text, sample_cells).symbols;
    if (clash_among(symbols) != Clash::none && separator != 0 && is_digit(text.front())) {
      syntax.has_index = true;
      const Symbols after_label = syntax.tally(text, sample_cells).symbols;
      syntax.has_index = false;
      if (after_label != 0) symbols = after_label;
    }
    if (clash_among(symbols) == Clash::none) {
      // Whether tabs separate cells or only pad them takes more than one line to tell.
      return Sample{line, separator == '\t' ? ' ' : separator, symbols,
                    symbols == symbol::hash || numbers_in(text).count > 0};
    }
  }
  return std::nullopt;
}

std::vector<Sample> sample_first_rows(TextLines& lines, const CellSyntax& plain) {
  CellSyntax trial = plain;
  std::vector<Sample> samples;
  samples.reserve(sample_rows);
  std::size_t rows = 0;
  std::optional<Line> line = plain.first_filled(lines, lines.first());
  for (std::size_t seen = 1; line; ++seen) {
    if (const auto sample = as_row(*line, lines.text(*line), trial)) {
      samples.push_back(*sample);
      rows += sample->symbols != symbol::hash ? 1 : 0;
    }
    const bool far = !samples.empty() && line->end - samples.front().line.start > sample_bytes;
    if (far || rows == sample_rows || seen == max_title_lines + sample_rows) break;
    line = plain.first_filled(lines, lines.after(*line));
  }
  if (!std::ranges::all_of(samples, &Sample::is_doubtful)) {
    std::erase_if(samples, [](const Sample& sample) { return sample.is_doubtful; });
  }
  return samples;
}

/// The symbols of the largest group of samples that could be on one board.
Symbols elect_symbols(const std::vector<Sample>& samples) {
  Symbols elected = 0;
  std::size_t most_votes = 0;
  for (const Sample& leader : samples) {
    Symbols symbols = leader.symbols;
    std::size_t votes = 0;
    for (const Sample& sample : samples) {
      if (clash_among(symbols | sample.symbols) != Clash::none) continue;
      symbols |= sample.symbols;
      ++votes;
    }
    if (votes > most_votes) elected = symbols;
    most_votes = std::max(most_votes, votes);
    if (votes == samples.size()) break;
  }
  return elected;
}

/// Tabs may pad the cells or separate them, which differs only where a cell is empty.
bool tabs_separate(TextLines& lines, const std::vector<Sample>& samples, const Dialect& dialect,
                   bool is_table) {
  if (samples.empty()) return is_table;
  const std::string_view last = lines.text(samples.back().line);
  if (last.find('\t') == std::string_view::npos) return false;
  CellSyntax tabbed = dialect.syntax;
  tabbed.separator = '\t';

  bool fields_differ = false;
  bool filled_fields_differ = false;
  for (const Sample& sample : samples) {
    const std::string_view text = lines.text(sample.line);
    const CellSyntax::Tally fields = tabbed.tally(text);
    if ((fields.symbols & symbol::unknown) != 0) return false;
    fields_differ |= fields.cells != tabbed.tally(last).cells;
    filled_fields_differ |= dialect.syntax.tally(text).cells != dialect.syntax.tally(last).cells;
  }
  return is_table || !dialect.writes_safe_cells || (filled_fields_differ && !fields_differ);
}

/// Adds what a board with these symbols may show further down.
Symbols with_likely_partners(Symbols symbols) {
  using namespace symbol;
  if (symbols == 0) return mines | safes | digits;
  if ((symbols & (mines | unsettled_one)) == 0) symbols |= mines | unsettled_one;
  if ((symbols & safes) == 0) symbols |= dot | zero | named_safe;
  return symbols;
}

/// Recognises `0,1,2,...`, perhaps after an empty corner, above a row of as many fields. A bare
/// `0,1` is a row.
bool is_pandas_header(TextLines& lines, const Line& line, const CellSyntax& syntax) {
  const char separator = syntax.separator != 0 ? syntax.separator : ' ';
  Fields labels(lines.text(line), separator);
  std::optional<std::string_view> label = labels.next();
  const bool has_corner = label == "";
  if (has_corner) label = labels.next();
  std::uint64_t columns = 0;
  for (; label; label = labels.next(), ++columns) {
    if (whole_number(*label) != columns) return false;
  }
  if (columns < (has_corner ? 1 : 3)) return false;

  const std::optional<Line> row = syntax.first_filled(lines, lines.after(line));
  if (!row || (has_corner && Fields(lines.text(*row), separator).next() != "0")) return false;
  return syntax.tally(lines.text(*row)).cells == columns + (has_corner ? 1 : 0);
}

bool is_title(TextLines& lines, const Line& line, const Dialect& dialect, bool follows_title) {
  const CellSyntax& syntax = dialect.syntax;
  const std::string_view text = lines.text(line);
  const auto own = syntax.tally(text, sample_cells);
  // A spreadsheet saves the blank line below a title as a line of separators.
  if (follows_title && dialect.writes_safe_cells && syntax.tally(text).symbols == symbol::empty) {
    return true;
  }
  if ((own.symbols & ~dialect.symbols) == 0 || numbers_in(text).count > 0) return false;
  if (!syntax.is_mostly_foreign(text, dialect.symbols)) return false;
  if (clash_among(own.symbols) != Clash::none) return true;

  // It is a row in other symbols if it is as long as the row below.
  const std::uint64_t cells = syntax.tally(text).cells;
  const std::optional<Line> below = lines.after(line);
  if (!below || numbers_in(lines.text(*below)).count > 0) return true;
  const auto next = syntax.tally(lines.text(*below));
  return next.cells != cells || (next.symbols & ~dialect.symbols) != 0;
}

}  // namespace

Dialect find_dialect(TextLines& lines, const ReadOptions& options, bool is_table) {
  Dialect dialect{CellSyntax(options.mine_chars, options.safe_chars)};
  const std::vector<Sample> samples = sample_first_rows(lines, dialect.syntax);
  dialect.symbols = elect_symbols(samples);
  dialect.writes_safe_cells = (dialect.symbols & symbol::safes) != 0;

  char& separator = dialect.syntax.separator;
  if (!samples.empty()) {
    separator = std::ranges::max(samples, {}, [](const Sample& sample) {
                  return sample.line.length;
                }).separator;
  } else if (const auto line = dialect.syntax.first_filled(lines, lines.first())) {
    separator = listed_separator_in(lines.text(*line), dialect.syntax);
  }
  if ((separator == 0 || separator == ' ') && tabs_separate(lines, samples, dialect, is_table)) {
    separator = '\t';
  }
  dialect.symbols = with_likely_partners(dialect.symbols);
  return dialect;
}

Line pass_titles(TextLines& lines, Dialect& dialect, const Warn& warn) {
  CellSyntax& syntax = dialect.syntax;
  const std::optional<Line> top = syntax.first_filled(lines, lines.first());
  if (!top) lines.fail(Place::text(1, 1), "found no board: the input is empty");
  const std::string shown = excerpt(lines.text(*top));

  std::size_t titles = 0;
  Line line = *top;
  for (; !is_pandas_header(lines, line, syntax) && is_title(lines, line, dialect, titles > 0);
       ++titles) {
    if (lines.text(line).find('\0') != std::string_view::npos) {
      lines.fail(line.place(), "found no board: this is neither text nor a known binary format");
    }
    lines.pass(line);
    const std::optional<Line> next = syntax.first_filled(lines, lines.first());
    if (!next || titles == max_title_lines) {
      lines.fail(top->place(),
                 fmt::format("found {} and no board{}; name unusual symbols with --mine-chars and "
                             "--safe-chars",
                             shown, next ? " within the limit of 100 title lines" : ""));
    }
    line = *next;
  }
  if (titles > 0) {
    warn(top->place(), titles == 1 ? fmt::format("skipped the title line {}", shown)
                                   : fmt::format("skipped {} title lines, from {}", titles, shown));
  }

  if (!is_pandas_header(lines, line, syntax)) return line;
  syntax.has_index =
      syntax.separator != 0 && Fields(lines.text(line), syntax.separator).next() == "";
  warn(line.place(),
       syntax.has_index ? "skipped a pandas header and index column" : "skipped a pandas header");
  lines.pass(line);
  return syntax.first_filled(lines, lines.first()).value();
}

}  // namespace minegrid
