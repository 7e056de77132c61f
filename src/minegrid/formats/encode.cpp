#include "minegrid/formats/encode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <iterator>

#include "minegrid/formats/packing.hpp"
#include "minegrid/grid/spell.hpp"

namespace minegrid {
namespace {

using enum Format;

constexpr std::uint64_t mbf_side_limit = 255;

void spell_rows(ConstRowSpan rows, const Alphabet& alphabet, std::string_view row_end,
                std::string& out) {
  spell({&rows, 1}, alphabet, row_end, out);
}

std::string npy_header(std::uint64_t board_count, Shape shape) {
  using namespace std::string_view_literals;
  constexpr std::string_view magic_and_version = "\x93NUMPY\x01\x00"sv;
  constexpr std::size_t text_size = npy_header_size - magic_and_version.size() - 2;
  const std::string text = fmt::format(
      "{{'descr': '|i1', 'fortran_order': False, 'shape': ({}{}, {}), }}",
      board_count > 1 ? fmt::format("{}, ", board_count) : "", shape.height, shape.width);
  return fmt::format("{}{}{}{:<{}}\n", magic_and_version, static_cast<char>(text_size), '\0', text,
                     text_size - 1);
}

void encode_csv(ConstRowSpan mines, std::string& out) {
  std::string digits;
  spell_rows(mines, {'0', '1'}, "", digits);
  std::size_t at = out.size();
  out.resize(at + 2 * digits.size(), ',');
  for (std::size_t y = 0; y < mines.height(); ++y) {
    for (const char digit : std::string_view(digits).substr(y * mines.width(), mines.width())) {
      out[at] = digit;
      at += 2;
    }
    out[at - 1] = '\n';
  }
}

void encode_pbm(ConstRowSpan mines, std::string& out) {
  const std::size_t row_bytes = divide_rounding_up(mines.width(), 8);
  const std::size_t start = out.size();
  const std::size_t end = start + mines.height() * row_bytes;
  out.resize(end + sizeof(Word));
  for (std::size_t y = 0; y < mines.height(); ++y) {
    const Word* row = mines.row(y);
    char* bytes = &out[start + y * row_bytes];
    for (std::size_t i = 0, words = mines.stride(); i < words; ++i) {
      const Word word = mirror_each_byte(row[i]);
      std::memcpy(bytes + i * sizeof word, &word, sizeof word);
    }
  }
  out.resize(end);
}

void encode_mbf(ConstRowSpan mines, std::string& out) {
  std::string pairs;
  for (std::size_t y = 0; y < mines.height(); ++y) {
    for (std::size_t x = 0; x < mines.width(); ++x) {
      if (mines.test(y, x)) pairs += {static_cast<char>(x), static_cast<char>(y)};
    }
  }
  const std::size_t count = pairs.size() / 2;
  out += {static_cast<char>(mines.width()), static_cast<char>(mines.height()),
          static_cast<char>(count >> 8), static_cast<char>(count)};
  out += pairs;
}

}  // namespace

std::string extension_of(Format format) {
  const bool has_its_own = format == csv || format == pbm || format == npy || format == mbf;
  return fmt::format(".{}", has_its_own ? name_of(format) : "txt");
}

bool holds_one_board(Format format) {
  return format == game || format == grid || format == csv || format == mbf;
}
bool holds_opened_cells(Format format) { return format == game || format == games; }
bool counts_boards(Format format) { return format == swea || format == games || format == npy; }

void check_fits(Format format, Shape shape) {
  const auto refuse = [&](std::string_view limit) {
    throw DoesNotFit(fmt::format("{} holds only boards that are {}, and this one is {}x{}",
                                 name_of(format), limit, shape.width, shape.height));
  };
  if ((format == swea || holds_opened_cells(format)) && shape.width != shape.height) {
    refuse("square");
  }
  if (format == mbf && std::max(shape.width, shape.height) > mbf_side_limit) {
    refuse(fmt::format("at most {} a side", mbf_side_limit));
  }
}

std::string file_header(Format format, std::uint64_t board_count, Shape shape) {
  if (format == npy) return npy_header(board_count, shape);
  return counts_boards(format) ? fmt::format("{}\n", board_count) : "";
}

std::string_view file_trailer(Format format) { return format == fields ? "0 0\n" : ""; }

void encode_board_header(Format format, Shape shape, std::string& out) {
  const auto to = std::back_inserter(out);
  if (format == swea || format == game) fmt::format_to(to, "{}\n", shape.width);
  if (format == games) fmt::format_to(to, "\n{}\n", shape.width);
  if (format == fields) fmt::format_to(to, "{} {}\n", shape.height, shape.width);
  if (format == pbm) fmt::format_to(to, "P4\n{} {}\n", shape.width, shape.height);
}

void encode_rows(Format format, ConstRowSpan mines, std::string& out) {
  switch (format) {
    case csv:
      return encode_csv(mines, out);
    case pbm:
      return encode_pbm(mines, out);
    case mbf:
      return encode_mbf(mines, out);
    case npy:
      return spell_rows(mines, {0, 1}, "", out);
    default:
      return spell_rows(mines, {'.', '*'}, "\n", out);
  }
}

void encode_opened_rows(ConstRowSpan opened, std::string& out) {
  spell_rows(opened, {'.', 'x'}, "\n", out);
}

}  // namespace minegrid
