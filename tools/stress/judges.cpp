#include "stress/judges.hpp"

#include <fmt/format.h>

#include <array>

#include "minegrid/analysis/analyze.hpp"
#include "minegrid/formats/writer.hpp"
#include "minegrid/play/counts.hpp"
#include "minegrid/play/reveal.hpp"

namespace minegrid::cli {
namespace {

WriteBytes appending_to(std::string& text) {
  return [&text](std::string_view bytes) { text += bytes; };
}

Encoding encoding_of(std::string_view format) { return *format_named(format)->encoding; }

/// One board of `fields` with # for a mine, and no `0 0` after it.
Encoding atcoder_encoding() {
  Encoding encoding = encoding_of("fields");
  encoding.rows = [](ConstRowSpan mines, std::string& out) {
    unpack_to_bytes({&mines, 1}, {'.', '#'}, "\n", out);
  };
  encoding.file_trailer = "";
  return encoding;
}

template <bool is_swea>
void answer_clicks(std::uint64_t number, const Case& asked, std::string& out) {
  MemorySource board(asked.mines.span());
  const std::uint64_t clicks = analyze(board, number, {})[0][min_clicks_column].bits;
  out += is_swea ? fmt::format("#{} {}\n", number, clicks)
                 : fmt::format("Case #{}: {}\n", number, clicks);
}

template <char mine, bool is_uva>
void answer_counts(std::uint64_t number, const Case& asked, std::string& out) {
  if (number > 1) out += '\n';
  if (is_uva) out += fmt::format("Field #{}:\n", number);
  MemorySource board(asked.mines.span());
  write_counts(board, counts_alphabet('0', mine), "\n", appending_to(out));
}

void answer_view(std::uint64_t number, const Case& asked, std::string& out) {
  if (number > 1) out += '\n';
  write_view(asked.mines.span(), asked.opened.value().span(), appending_to(out));
}

}  // namespace

std::string Judge::input_for(const Cases& cases) const {
  std::string text;
  if (input.file_header != nullptr) text = input.file_header(cases.size(), cases[0].mines.shape());
  for (const Case& asked : cases) {
    MemorySource mines(asked.mines.span());
    std::optional<MemorySource> opened;
    encode_board(
        input, mines, [&] { return &opened.emplace(asked.opened.value().span()); },
        appending_to(text));
  }
  return text.append(input.file_trailer);
}

std::string Judge::answers_to(const Cases& cases) const {
  std::string text;
  for (std::size_t i = 0; i < cases.size(); ++i) answer(i + 1, cases[i], text);
  return text;
}

std::span<const Judge> all_judges() {
  using enum AnswerLayout;
  constexpr std::size_t many = 1000;  // For a judge that states no limit.
  static const auto judges = std::to_array<Judge>({
      {"clicks", "swea", encoding_of("swea"), {300, 300}, many, lines, answer_clicks<true>},
      {"clicks", "kickstart", encoding_of("swea"), {300, 300}, 100, lines, answer_clicks<false>},
      {"counts",
       "plain",
       encoding_of("fields"),
       {100, 100},
       many,
       grids,
       answer_counts<'*', false>},
      {"counts",
       "uva",
       encoding_of("fields"),
       {100, 100},
       many,
       titled_grids,
       answer_counts<'*', true>},
      {"counts", "atcoder", atcoder_encoding(), {50, 50}, 1, grids, answer_counts<'#', false>},
      {"reveal", "baekjoon", encoding_of("game"), {10, 10}, 1, grids, answer_view},
      {"reveal", "uva", encoding_of("games"), {10, 10}, many, grids, answer_view},
  });
  return judges;
}

}  // namespace minegrid::cli
