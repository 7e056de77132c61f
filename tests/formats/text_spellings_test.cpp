// Boards as people really save them: each gives the board back or an error, never another board.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <tuple>

#include "support/reading.hpp"

namespace minegrid::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::string>;
using Table = std::vector<Words>;

struct Alphabet {
  std::string mine;
  std::string safe;  ///< On a solved board, what stands for 0.
  bool is_solved = false;
};

const std::vector<Alphabet> characters = {
    {"*", "."},       {"#", "."},       {"x", "o"},       {"1", "0"},       {"M", "E"},
    {"*", "-"},       {"B", "_"},       {"*", "·"},       {"■", "□"},       {"💣", "⬜️"},
    {"💣", "⬛"},       {"*", "0", true}, {"#", "0", true}, {"X", "0", true}, {"*", ".", true},
    {"M", "-", true}, {"9", "0", true}};
const std::vector<Alphabet> numbers = {{"1", "0"},      {"True", "False"}, {"1.0", "0.0"},
                                       {"1.", "0."},    {"255", "0"},      {"-1", "0", true},
                                       {"9", "0", true}};
const std::vector<Alphabet> fields = {{"1", "0"},        {"TRUE", "FALSE"},  {"*", "."},
                                      {"x", ""},         {"\"M\"", "\"E\""}, {"1.0e+00", "0.0e+00"},
                                      {"-1", "0", true}, {"*", "", true},    {"mine", "0", true}};
const std::vector<Alphabet> strings = {{"'*'", "'.'"}, {"'M'", "'E'"}, {"\"#\"", "\".\""}};
const std::vector<Alphabet> spaces = {{"*", " ", true}, {"#", " ", true}};

Table spelled(const Picture& board, const Alphabet& alphabet) {
  Table table;
  for (const std::string& row : with_counts(board)) {
    Words& cells = table.emplace_back();
    for (const char c : row) {
      const bool is_count = alphabet.is_solved && c != '0';
      cells.push_back(c == '*' ? alphabet.mine : is_count ? std::string(1, c) : alphabet.safe);
    }
  }
  return table;
}

/// A way to lay out cells. In the patterns, `{0}` is the content, `{1}` a number from 0, `{2}` the
/// same from 1, and `{3}` a letter. Around the whole, `{1}` is the height and `{2}` the width.
struct Spelling {
  const std::vector<Alphabet>* alphabets;
  std::string between_cells;
  std::string row = "{0}";
  std::string whole = "{0}\n";
  std::string between_rows = "\n";
  std::string column_label;
  std::string heading = "{0}\n";

  std::string text_of(const Table& table) const {
    const auto fill = [](const std::string& pattern, const std::string& content, std::size_t i) {
      return fmt::format(fmt::runtime(pattern), content, i, i + 1, static_cast<char>('A' + i));
    };
    const auto joined = [](const Words& words, const std::string& between) {
      return fmt::format("{}", fmt::join(words, between));
    };
    Words rows;
    for (const Words& cells : table) {
      rows.push_back(fill(row, joined(cells, between_cells), rows.size()));
    }
    Words labels;
    while (labels.size() < table[0].size()) labels.push_back(fill(column_label, "", labels.size()));
    const std::string top =
        column_label.empty() ? "" : fill(heading, joined(labels, between_cells), 0);
    return fmt::format(fmt::runtime(whole), top + joined(rows, between_rows), table.size(),
                       table[0].size());
  }
};

const std::vector<Spelling> spellings = {
    {&characters, ""},
    {&characters, " "},
    {&characters, "", "{0}", "{1} {2}\n{0}\n"},
    {&characters, "", "{0}", "{2} {1}\n{0}\n"},
    {&characters, "", "{0}", "{1}x{2}\n{0}\n"},
    {&characters, "", "{0}", "1\n{1} {2}\n{0}\n"},
    {&characters, " ", "{0} ", "{1} {2}\n{2} 1\n{0}\n"},
    {&characters, "", "{0}", "Field #1:\n{0}\n"},
    {&characters, "", "{0}", "```text\n{0}\n```\n"},
    {&characters, "", "> {0}<br>"},
    {&characters, "\u00a0", "{0}\u00a0"},
    {&characters, "", "  \"{0}\"", "rows = [\n{0},\n]\n", ",\n"},
    {&characters, "", "|{0}|", "+--+\n{0}\n+--+\n"},
    {&characters, " | ", "| {0} |"},
    {&characters, " │ ", "│ {0} │", "┌───┐\n{0}\n└───┘\n", "\n├───┤\n"},
    {&characters, " | ", "| {2} | {0} |", "{0}\n", "\n", "{3}", "|   | {0} |\n|---|---|\n"},
    {&characters, "][", "[{0}]"},
    {&characters, " ", "{2:2} {0}", "{0}\n", "\n", "{3}", "   {0}\n"},
    {&characters, " ", "{1} | {0}"},
    {&spaces, ""},
    {&spaces, "", "{0}", "{1} {2}\n{0}\n"},
    {&spaces, "|", "|{0}|"},
    {&numbers, " "},
    {&numbers, " ", "[{0}]", "[{0}]\n", "\n "},
    {&numbers, "\n  ", "[{0}]", "[{0}]\n", "\n "},
    {&numbers, ", ", "[{0}]", "array([{0}], dtype=int8)\n", ",\n       "},
    {&numbers, ", ", "({0})", "({0})\n", ", "},
    {&numbers, ",", "  {{{0}}}", "int mines[{1}][{2}] = {{\n{0}\n}};\n", ",\n"},
    {&numbers, " ", "{0}", "A = [{0}];\n", "; "},
    {&numbers, "  ", "{1}  {0}", "{0}\n", "\n", "{1}", "   {0}\n"},
    {&numbers, "  ", "[{2},]  {0}", "{0}\n", "\n", "[,{2}]", "     {0}\n"},
    {&strings, ", ", "[{0}]", "[{0}]\n", ", "},
    {&strings, " ", "[{0}]", "[{0}]\n", "\n "},
    {&fields, ","},
    {&fields, ";"},
    {&fields, ",", "{1},{0}"},
    {&fields, ",", "{0}", "{0}\n", "\n", "{2}"},
    {&fields, ",", "{1},{0}", "{0}\n", "\n", "{1}", ",{0}\n"},
    {&fields, "\t", "{2}\t{0}", "{0}\n", "\n", "{3}", "\t{0}\n"},
    {&fields, ",", "\"{2}\",{0}", "{0}\n", "\n", "\"V{2}\"", "\"\",{0}\n"},
    {&numbers, ",", "{0},"},
    {&numbers, ",", ",{0},,"},
};

/// Whether a reader that could not tell the board from another has said so.
bool admits_doubt(const Reading& reading) {
  return std::ranges::any_of(reading.warnings, [](const std::string& warning) {
    return warning.find("though") != std::string::npos;
  });
}

// Boards start at 3x3 with a mine and a 0 in them. Below that, some spellings of different boards
// are the same text: two rows that begin with 0 and 1 look like a table with an index.
TEST(TextSpellings, RandomBoardsComeBackInEverySpelling) {
  std::mt19937_64 random(14);
  for (const Spelling& spelling : spellings) {
    int read = 0;
    int tried = 0;
    for (const Alphabet& alphabet : *spelling.alphabets) {
      for (int round = 0; round < 6;) {
        const Picture board = random_picture({3 + random() % 10, 3 + random() % 10}, 0.15, random);
        const std::string solved = to_text(with_counts(board));
        if (solved.find('*') == std::string::npos || solved.find('0') == std::string::npos)
          continue;
        ++round;
        ++tried;
        const std::string text = spelling.text_of(spelled(board, alphabet));
        const Reading reading = read_both_ways(text);
        if (!reading.error.empty() || admits_doubt(reading)) continue;
        ++read;
        EXPECT_THAT(reading.boards, ElementsAre(board)) << text;
        EXPECT_THAT(reading.warnings, testing::Each(HasSubstr("labels"))) << text;
      }
    }
    EXPECT_GE(read, tried * 3 / 4) << spelling.row << " in " << spelling.whole;
  }
}

TEST(TextSpellings, ReadsOurOwnCountsInEveryStyleWithoutAWarning) {
  std::mt19937_64 random(15);
  for (int round = 0; round < 300; ++round) {
    std::vector<Picture> boards(1 + random() % 4);
    for (Picture& board : boards) {
      board = random_picture({2 + random() % 11, 2 + random() % 5}, 0.1 * (1 + round % 9), random);
    }
    for (const auto& [label, between, mine] :
         {std::tuple{"", "\n", '*'}, std::tuple{"", "\n", '#'},
          std::tuple{"Field #{}:\n", "\n", '*'}, std::tuple{"Case #{}:\n", "", '*'}}) {
      Words parts;
      for (const Picture& board : boards) {
        std::string rows = to_text(with_counts(board));
        std::ranges::replace(rows, '*', mine);
        parts.push_back(fmt::format(fmt::runtime(label), parts.size() + 1) + rows);
      }
      const std::string text = fmt::format("{}", fmt::join(parts, between));
      const Reading reading = read_both_ways(text);
      EXPECT_EQ(reading.error, "") << text;
      EXPECT_EQ(reading.boards, boards) << text;
      EXPECT_THAT(reading.warnings, testing::IsEmpty()) << text;
    }
  }
}

}  // namespace
}  // namespace minegrid::test
