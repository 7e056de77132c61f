#include "stress/judges.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "minegrid/export/answers.hpp"
#include "minegrid/formats/encode.hpp"

namespace minegrid::cli {
namespace {

ExportAnswers clicks_in(ClicksStyle style) {
  return [style](const Files& files, WriteOptions output, const Context& context) {
    return export_clicks(files, style, Topology::plane, std::move(output), context);
  };
}

ExportAnswers counts_in(CountsStyle style) {
  return [style](const Files& files, WriteOptions output, const Context& context) {
    return export_counts(files, style, Topology::plane, std::move(output), context);
  };
}

RunTotals games_views(const Files& files, WriteOptions output, const Context& context) {
  return export_views(files, {}, ViewStyle::text, Topology::plane, std::move(output), context);
}

}  // namespace

std::string Judge::input_for(const Cases& cases) const {
  const Encoding& encoding = *format->encoding;
  std::string text;
  if (encoding.file_header != nullptr)
    text = encoding.file_header(cases.size(), cases[0].mines.shape());
  for (const Case& asked : cases) {
    MemorySource mines(asked.mines.span());
    std::optional<MemorySource> opened;
    encode_board(
        encoding, mines, [&] { return &opened.emplace(asked.opened.value().span()); },
        [&](std::string_view bytes) { text += bytes; });
  }
  if (mine != '*') std::ranges::replace(text, '*', mine);
  return text.append(last_line);
}

std::string Judge::answers_to(std::string_view input) const {
  const InputOptions options{.read = {.format = format},
                             .open = [&] { return memory_input(input); }};
  std::string text;
  export_answers({{{"the input"}}, options},
                 {.instead = [&](std::string_view bytes) { text += bytes; }}, {});
  return text;
}

std::span<const Judge> all_judges() {
  using enum AnswerLayout;
  constexpr std::size_t many = 1000;  // For a judge that states no limit.
  const Format* const swea = format_named("swea");
  const Format* const fields = format_named("fields");
  // clang-format off
  static const auto judges = std::to_array<Judge>({
      {"clicks", "swea", swea, '*', "", {300, 300}, many, lines, clicks_in(ClicksStyle::swea)},
      {"clicks", "kickstart", swea, '*', "", {300, 300}, 100, lines,
       clicks_in(ClicksStyle::kickstart)},
      {"counts", "plain", fields, '*', "0 0\n", {100, 100}, many, grids,
       counts_in(CountsStyle::plain)},
      {"counts", "uva", fields, '*', "0 0\n", {100, 100}, many, titled_grids,
       counts_in(CountsStyle::uva)},
      {"counts", "atcoder", fields, '#', "", {50, 50}, 1, grids, counts_in(CountsStyle::atcoder)},
      {"reveal", "baekjoon", format_named("game"), '*', "", {10, 10}, 1, grids, games_views},
      {"reveal", "uva", format_named("games"), '*', "", {10, 10}, many, grids, games_views},
  });
  // clang-format on
  return judges;
}

}  // namespace minegrid::cli
