#include <gmock/gmock.h>

#include "minegrid/formats/encode.hpp"
#include "support/reading.hpp"

namespace minegrid::test {
namespace {

using testing::StartsWith;

std::vector<Picture> boards_of(std::initializer_list<std::uint64_t> sides) {
  std::mt19937_64 random(5);
  std::vector<Picture> boards;
  for (const std::uint64_t side : sides)
    boards.push_back(random_picture({side, side}, 0.4, random));
  return boards;
}

std::string file_of(const std::vector<Picture>& boards, Format format) {
  std::string bytes = file_header(format, boards.size(), to_bits(boards[0]).shape());
  for (const Picture& board : boards) {
    const BitRows rows = to_bits(board);
    encode_board_header(format, rows.shape(), bytes);
    encode_rows(format, rows.span(), bytes);
  }
  return bytes.append(file_trailer(format));
}

TEST(Repeats, TakeBoardsOfOneSizeAndStartAgainAtTheNext) {
  const std::vector<Picture> boards = boards_of({5, 5, 5, 5, 70, 70, 70, 4, 4, 5});
  for (const auto& [format, repeated] :
       {std::pair(Format::fields, 5U), {Format::swea, 5U}, {Format::pbm, 6U}}) {
    const Reading reading = read_both_ways(file_of(boards, format));
    EXPECT_EQ(reading.boards, boards);
    EXPECT_EQ(reading.repeated_boards, repeated) << name_of(format);
  }
}

TEST(Repeats, TakeTheRestOfAStack) {
  const std::vector<Picture> boards = boards_of({6, 6, 6, 6});
  const Reading reading = read_both_ways(file_of(boards, Format::npy));
  EXPECT_EQ(reading.boards, boards);
  EXPECT_EQ(reading.repeated_boards, 3U);
}

TEST(Repeats, LeaveAFaultItsLineNumber) {
  std::string text = file_of(boards_of({3, 3, 3, 3, 3, 3}), Format::swea);
  text[text.size() - 3] = '?';
  const Reading reading = read_both_ways(text);
  EXPECT_EQ(reading.repeated_boards, 3U);
  EXPECT_THAT(reading.error, StartsWith("25:2:"));
}

TEST(Repeats, StopAtTheDeclaredNumberOfBoards) {
  std::string text = file_of(boards_of({3, 3, 3, 3, 3}), Format::swea);
  text[0] = '4';
  const Reading reading = read_both_ways(text);
  EXPECT_EQ(reading.boards.size(), 4U);
  EXPECT_THAT(reading.error, StartsWith("18:1:"));
}

}  // namespace
}  // namespace minegrid::test
