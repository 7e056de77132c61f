// Cuts a text into rows where its line ends do not: in the arrays and lists that programs print.

#include <algorithm>

#include "minegrid/base/text.hpp"
#include "minegrid/formats/text/decoration.hpp"

namespace minegrid {
namespace {

constexpr bool is_space(char c) { return is_gap(c) || is_line_end(c) || c == '\x1a'; }
constexpr bool is_bracket(char c) { return is_opening(c) || is_closing(c); }

/// The first position from `start` on whose byte passes `test`, or the size of the text.
template <class Test>
std::size_t find(std::string_view text, std::size_t start, Test test) {
  return std::find_if(text.begin() + start, text.end(), test) - text.begin();
}

std::optional<Piece> first_words(std::string_view text, std::size_t row_length) {
  std::optional<Piece> header;
  for (std::size_t end = 0;;) {
    const std::size_t start = find(text, end, [](char c) { return !is_space(c); });
    if (start == text.size()) return header;
    if (header && find(text.substr(0, start), end, is_line_end) < start) return header;
    end = find(text, start, is_space);
    const std::string_view word = text.substr(start, end - start);
    if (word.size() == row_length || word.size() > 20 || !std::ranges::all_of(word, is_digit)) {
      return header.value_or(Piece{start, word.size(), end});
    }
    const std::size_t first = header ? header->start : start;
    header = {first, end - first, end};
  }
}

/// The length of `field =`, `int mines[5][8] =` or `Out[3]:` before an array, or 0.
std::size_t declaration_length(std::string_view text) {
  text = text.substr(0, piece_sight_bytes);
  text = text.substr(0, find(text, 0, is_line_end));
  const std::size_t sign = find(text, 0, [](char c) { return c == '=' || c == ':' || c == '('; });
  if (sign == text.size() || text[sign] == '(') return 0;
  return find(text, sign, is_opening) < text.size() ? sign + 1 : 0;
}

class LiteralCutter {
 public:
  LiteralCutter(std::string_view text, int depth, Cut cut)
      : text_(text), depth_(depth), cut_(cut) {}

  std::optional<Piece> first_piece() {
    for (int line_ends = 0; at_ < text_.size();) {
      const char c = text_[at_];
      std::optional<Piece> piece;
      if (is_space(c) || c == ',' || c == ';') {
        if (c == '\n' && ++line_ends == 2 && depth_ == 0) return Piece{at_ + 1, 0, at_ + 1};
        ++at_;
      } else if (is_closing(c)) {
        return Piece{at_, 0, at_ + 1, std::max(depth_ - 1, 0)};
      } else if (is_opening(c)) {
        piece = after_opening();
      } else if (cut_ == Cut::quotes && (c == '"' || c == '\'')) {
        piece = quoted(c);
      } else {
        piece = bare_text();
        line_ends = 0;
      }
      if (piece) return piece;
    }
    return std::nullopt;
  }

 private:
  std::optional<Piece> after_opening() {
    const std::size_t start = ++at_;
    const std::size_t end = cut_ == Cut::brackets ? find(text_, start, is_bracket) : start;
    if (cut_ != Cut::brackets || (end < text_.size() && is_opening(text_[end]))) {
      depth_ = std::min(depth_ + 1, max_depth);
      return std::nullopt;
    }
    if (end == text_.size()) return Piece{start, end - start, end, depth_ + 1, true};
    at_ = end + 1;
    if (end == start) return std::nullopt;  // As in `new int[][]`.
    return Piece{start, end - start, at_, depth_, true};
  }

  Piece quoted(char quote) const {
    const std::size_t start = at_ + 1;
    const std::size_t end =
        find(text_, start, [&](char c) { return c == quote || is_line_end(c); });
    return {start, end - start, std::min(end + 1, text_.size()), depth_, true};
  }

  /// Text outside the rows' brackets or quotes. It is passed if it belongs to the language, and
  /// otherwise is a piece: a title or a header.
  std::optional<Piece> bare_text() {
    const std::size_t start = at_;
    const std::string_view rest = text_.substr(start);
    const bool is_name = is_letter(rest.front());
    if (const std::size_t length = is_name && depth_ == 0 ? declaration_length(rest) : 0) {
      at_ += length;
      return std::nullopt;
    }
    const bool is_row = cut_ == Cut::matrix && depth_ > 0;
    const bool is_comment = !is_row && (rest.starts_with('#') || rest.starts_with("//"));
    at_ = find(text_, start, [&](char c) {
      return is_line_end(c) || (is_bracket(c) && !is_comment) || (is_row && c == ';');
    });
    const std::string_view bare = text_.substr(start, at_ - start);
    const bool is_call = is_name && at_ < text_.size() && is_opening(text_[at_]);  // `np.array(`
    const bool is_keyword = is_name && bare.find('=') != std::string_view::npos;   // `dtype=int8`
    if (is_call || (depth_ > 0 && (is_comment || is_keyword))) return std::nullopt;
    return Piece{start, bare.size(), at_, depth_, is_row};
  }

  static constexpr int max_depth = 1 << 20;

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_;
  Cut cut_;
};

}  // namespace

std::optional<Piece> Decoration::first_piece(std::string_view text, int depth) const {
  if (cut == Cut::words) return first_words(text, row_length);
  return LiteralCutter(text, depth, cut).first_piece();
}

}  // namespace minegrid
