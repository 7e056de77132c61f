// What lies between the boards of a text: counts, size headers, opened cells and closing remarks.

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "minegrid/formats/text/dialect.hpp"
#include "minegrid/formats/text/headers.hpp"
#include "minegrid/formats/text/rows.hpp"
#include "minegrid/formats/text/text_format.hpp"

namespace minegrid {
namespace {

bool is_table(const ByteSource& source, const Format* format) {
  if (format == nullptr) format = format_of_extension(source.name());
  return format == &csv_format || format == &tsv_format;
}

class TextReader final : public BoardReader {
 public:
  TextReader(ByteStream stream, const ReadOptions& options, Warn warn)
      : lines_(std::move(stream)),
        warn_(std::move(warn)),
        format_(options.format),
        is_table_(is_table(lines_.stream().source(), format_)),
        dialect_(find_dialect(lines_, options, is_table_)),
        top_(pass_titles(lines_, dialect_, warn_)),
        headers_(find_headers(lines_, top_, dialect_.syntax, format_, is_table_)),
        mines_(lines_, dialect_.syntax, warn_) {
    if (headers_ == Headers::none) {
      blanks_within_ = find_blanks_within_board(lines_, top_, dialect_.syntax);
    } else if (headers_ == Headers::count_and_sides) {
      declared_boards_ = take_header(top_, 1, "the number of boards").values[0];
    }
  }

  RowSource* next() override {
    if (ended_) return nullptr;
    if (boards_ > 0) finish_board();
    board_start_ = {lines_.number(), lines_.stream().offset()};
    ended_ = !begin_board(mines_.pass_blank_lines());
    if (!ended_) {
      ++boards_;
      is_past_mines_ = false;
      return &mines_;
    }
    if (boards_ == 0) lines_.fail(top_.place(), "found no board: the header declares none");
    lines_.stream().source().verify_rest();
    return nullptr;
  }

  RowSource* opened_cells() override {
    if (boards_ == 0 || ended_) return nullptr;
    if (!std::exchange(is_past_mines_, true)) {
      mines_.discard_rest();
      if (boards_ == 1) detect_game();
      if (opened_) {
        opened_->begin_declared({mines_.width(), mines_.width()}, Place::text(lines_.number(), 1));
      }
    }
    return opened_ ? &*opened_ : nullptr;
  }

  std::optional<RowLayout> layout() const override { return mines_.layout(); }

  /// Without headers nothing marks a board's end. The first board's header is unlike the others'.
  std::optional<StridedBoards> strided_boards() override {
    if (headers_ == Headers::none || boards_ < 2 || opened_ || !mines_.knows_its_symbols()) {
      return std::nullopt;
    }
    board_lines_ = lines_.number() - board_start_.number;
    const bool is_counted = headers_ != Headers::rows_and_columns;
    return guess_strided(lines_.stream(), board_start_.start, layout(),
                         is_counted ? declared_boards_ - boards_ : max_cells);
  }

  void skip_strided(const StridedBoards& fetched) override {
    lines_.move_to(fetched.end(), lines_.number() + fetched.count * board_lines_);
    boards_ += fetched.count;
  }

 private:
  bool begin_board(const std::optional<Line>& line) {
    if (headers_ == Headers::none) return begin_rows(line);
    if (headers_ == Headers::rows_and_columns) return begin_field(line);
    return begin_square(line);
  }

  bool begin_rows(const std::optional<Line>& line) {
    if (!line) return false;
    if (boards_ > 0 && is_remark(*line)) return begin_rows(pass_remarks(*line));
    top_ = *line;
    mines_.begin_undeclared(*line, blanks_within_);
    return true;
  }

  bool begin_field(const std::optional<Line>& line) {
    if (!line) return false;
    if (boards_ > 0 && numbers_in(lines_.text(*line)).count != 2) return end_at(line);
    const auto [rows, columns] = take_header(*line, 2, "the numbers of rows and columns").values;
    if (rows == 0 && columns == 0) return end_at(mines_.pass_blank_lines());
    mines_.begin_declared({columns, rows}, line->place());
    return true;
  }

  bool begin_square(const std::optional<Line>& line) {
    if (boards_ == declared_boards_) return end_at(line);
    if (!line) {
      lines_.fail(Place::text(lines_.number(), 1),
                  fmt::format("found the end of the input after {} of the {} boards that the "
                              "header declares",
                              boards_, declared_boards_));
    }
    const std::uint64_t side = take_header(*line, 1, "the size of a board").values[0];
    mines_.begin_declared({side, side}, line->place());
    return true;
  }

  Numbers take_header(const Line& line, std::size_t count, std::string_view meaning) {
    const Numbers numbers = numbers_in(lines_.text(line));
    if (numbers.count != count) {
      lines_.fail(
          line.place(),
          fmt::format("found {}, expected {}; if the format is another, name it with --from",
                      excerpt(lines_.text(line)), meaning));
    }
    lines_.pass(line);
    return numbers;
  }

  /// A game is known by the first row of its opened cells, however far down that is.
  void detect_game() {
    if (headers_ != Headers::side && headers_ != Headers::count_and_sides) return;
    CellSyntax syntax("xX", ".");
    syntax.separator = dialect_.syntax.separator;
    if (format_ == nullptr) {
      const std::optional<Line> line = mines_.pass_blank_lines();
      if (!line || (syntax.tally(lines_.text(*line)).symbols & symbol::unknown) != 0) return;
    } else if (format_ != &game_format && format_ != &games_format) {
      return;
    }
    opened_.emplace(lines_, syntax, warn_);
  }

  void finish_board() {
    opened_cells();
    if (opened_) opened_->discard_rest();
    if (headers_ != Headers::none) return;

    // With a header, the width shows whether spaces are cells. Without one, only a safe cell does.
    mines_.pass_blank_lines();
    const Symbols pictures = symbol::star | symbol::hash | symbol::cross | symbol::named_mine;
    const std::optional<Place> space = mines_.first_space();
    if (space && !is_table_ && dialect_.syntax.safe_chars().empty() &&
        (mines_.symbols_seen() & ~pictures) == 0) {
      lines_.fail(*space,
                  "found only mines and spaces; if the spaces are cells, say so with "
                  "--safe-chars ' ', and if not, with --safe-chars .");
    }
    if (boards_ == 1) first_height_ = mines_.rows_read();
    if (mines_.rows_read() != first_height_ && !std::exchange(has_warned_of_heights_, true)) {
      warn_(top_.place(), fmt::format("blank lines part boards of different heights: {} rows here, "
                                      "{} in the first",
                                      mines_.rows_read(), first_height_));
    }
  }

  /// Whether a line is neither a header nor a row, not even a damaged one.
  bool is_remark(const Line& line) {
    const std::string_view text = lines_.text(line);
    const CellSyntax::Tally row = dialect_.syntax.tally(text);
    if (numbers_in(text).count > 0 || clash_among(row.symbols) == Clash::none) return false;
    const bool is_answer =
        text.size() > 1 && text[0] == '#' && numbers_in(text.substr(1)).count == 2;
    return is_answer || dialect_.syntax.is_mostly_foreign(text, dialect_.symbols);
  }

  /// Passes the titles between boards without headers, and returns the line after them.
  std::optional<Line> pass_remarks(const Line& first) {
    warn_(first.place(), fmt::format("skipped the text from {}", excerpt(lines_.text(first))));
    std::optional<Line> line = first;
    for (std::size_t count = 0; line && is_remark(*line); ++count) {
      if (count == max_title_lines) {
        lines_.fail(line->place(), "found no board within the limit of 100 title lines");
      }
      lines_.pass(*line);
      line = mines_.pass_blank_lines();
    }
    return line;
  }

  /// Ends the input before `line`, unless boards would be lost. Always false.
  bool end_at(const std::optional<Line>& line) {
    if (!line) return false;
    const std::string shown = excerpt(lines_.text(*line));
    if (!is_remark(*line)) {
      lines_.fail(line->place(),
                  fmt::format("found {} after the last declared board, which looks like a further "
                              "row or header; correct the header, or name the format with --from",
                              shown));
    }
    warn_(line->place(), fmt::format("ignored the text after the last board, from {}", shown));
    return false;
  }

  TextLines lines_;
  Warn warn_;
  const Format* format_;
  bool is_table_;
  Dialect dialect_;
  Line top_;  // The first line after the titles; without headers, of the current board.
  Headers headers_;
  TextRows mines_;
  std::optional<TextRows> opened_;

  std::uint64_t declared_boards_ = 1;
  std::uint64_t blanks_within_ = 0;
  std::uint64_t boards_ = 0;
  std::uint64_t first_height_ = 0;
  Line board_start_;  // Just after the rows of the board before the current one.
  std::uint64_t board_lines_ = 0;
  bool is_past_mines_ = false;
  bool has_warned_of_heights_ = false;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<BoardReader> open_text(ByteStream stream, const ReadOptions& options,
                                       const Warn& warn) {
  return std::make_unique<TextReader>(std::move(stream), options, warn);
}

}  // namespace minegrid
