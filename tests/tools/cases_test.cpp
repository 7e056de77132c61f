// Boards as people really save them. Every file in cases/same/ holds cases/board.txt, and every
// file in cases/doubtful/ looks like a board but may not be the one that it seems.

#include <map>

#include "tools/programs.hpp"

namespace minegrid::test {
namespace {

const std::filesystem::path cases = MINEGRID_SOURCE_DIR "/tests/tools/cases";

using Cases = Programs;

TEST_F(Cases, EverySpellingGivesTheSameBoard) {
  const std::map<std::string, std::string> options = {{"coordinates.txt", "--from coordinates"},
                                                      {"white-mines.pbm", "--invert"}};
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(cases / "same")) {
    const auto option = options.find(entry.path().filename());
    const std::string input = fmt::format("'{}' {}", entry.path().string(),
                                          option != options.end() ? option->second : "");
    EXPECT_THAT(split(out("minegrid analyze " + input), '\n'),
                testing::ElementsAre(StartsWith("file,"), testing::EndsWith(",1,8,5,5,11,3,3,6,")))
        << input;
    EXPECT_EQ(out("minegrid convert --to grid " + input), read_file(cases / "board.txt")) << input;
    ++count;
  }
  EXPECT_EQ(count, 41);
}

TEST_F(Cases, OptionsAreNamedWhereTheyAreNeeded) {
  const std::string analyze = fmt::format("cd '{}'; minegrid analyze ", (cases / "same").string());
  expect_failure(analyze + "coordinates.txt", 1, "--from coordinates");
  EXPECT_THAT(out(analyze + "object.json --key board --strict"), HasSubstr(",1,8,5,5,11,3,3,6,"));
  EXPECT_THAT(out(analyze + "white-mines.pbm --strict"), HasSubstr(",1,8,5,35,"));
}

TEST_F(Cases, DoubtfulFilesGetAMessageWithTheCause) {
  for (const auto& [file, cause] :
       std::map<std::string, std::string>{{"view.csv", "player's view"},
                                          {"view.npy", "player's view"},
                                          {"wrong-digit.txt", "contradict"},
                                          {"channel-last.npy", "channel"},
                                          {"rows-no-header.txt", "one row"}}) {
    expect_failure(
        fmt::format("minegrid analyze --strict '{}'", (cases / "doubtful" / file).string()), 1,
        cause);
  }
}

}  // namespace
}  // namespace minegrid::test
