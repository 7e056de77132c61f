#include "support/reading.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace minegrid::test {
namespace {

class PiecewiseInput final : public ByteSource {
 public:
  PiecewiseInput(std::string_view bytes, std::string name, std::size_t longest_piece)
      : ByteSource(std::move(name)), rest_(bytes), longest_(longest_piece), random_(bytes.size()) {}

  std::size_t read(std::span<char> out) override {
    const std::size_t count =
        rest_.copy(out.data(), std::min(out.size(), 1 + random_() % longest_));
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
  std::size_t longest_;
  std::minstd_rand random_;
};

struct TooLarge {};

std::string without_file(const Place& place, const std::string& cause) {
  const std::string message = describe("", place, cause);
  return message.substr(message.find_first_not_of(": "));
}

Picture take_board(RowSource& source, std::uint64_t& cells_left, std::uint64_t& fetched_rows) {
  if (source.width() > cells_left) throw TooLarge();
  Picture picture;
  BitRows rows(source.width(), 3);
  const auto deliver = [&](std::size_t count) {
    if (count * source.width() > cells_left) throw TooLarge();
    cells_left -= count * source.width();
    for (std::string& row : to_picture(rows.rows(0, count))) picture.push_back(std::move(row));
    std::fill_n(rows.span().data(), rows.span().word_count(), ~Word{0});
    return count;
  };

  while (picture.size() < source.fetchable_rows() &&
         source.fetch(picture.size(), rows.rows(0, 1))) {
    deliver(1);
  }
  fetched_rows += picture.size();
  if (!picture.empty()) source.skip_to(picture.size());
  while (deliver(source.read(rows.span())) == rows.height()) {
  }
  if (picture.empty() || source.height().value_or(picture.size()) != picture.size()) {
    throw std::logic_error("a board is not as high as its source says");
  }
  return picture;
}

void take_repeats(BoardReader& reader, const ByteSource& file, Reading& reading) {
  std::optional<StridedBoards> repeats = reader.strided_boards();
  if (!repeats) return;
  const std::vector<Word> words = fetch_strided(file, *repeats);
  const auto [width, height] = repeats->shape();
  for (std::size_t at = 0; at < words.size(); at += row_words(width) * height) {
    reading.boards.push_back(to_picture(ConstRowSpan(&words[at], width, height)));
    reader.skip_strided(repeats->take(1));
    ++reading.repeated_boards;
  }
}

}  // namespace

std::unique_ptr<ByteSource> piecewise_input(std::string_view bytes, std::string name,
                                            std::size_t longest_piece) {
  return std::make_unique<PiecewiseInput>(bytes, std::move(name), longest_piece);
}

Picture with_counts(const Picture& board) {
  Picture solved = board;
  for (std::size_t y = 0; y < board.size(); ++y) {
    for (std::size_t x = 0; x < board[y].size(); ++x) {
      if (board[y][x] == '*') continue;
      solved[y][x] = '0';
      for (std::size_t row = y > 0 ? y - 1 : 0; row <= y + 1 && row < board.size(); ++row) {
        const std::string beside = x > 0 ? board[row].substr(x - 1, 3) : board[row].substr(0, 2);
        solved[y][x] = static_cast<char>(solved[y][x] + std::ranges::count(beside, '*'));
      }
    }
  }
  return solved;
}

Reading read_boards(std::unique_ptr<ByteSource> bytes, const ReadOptions& options,
                    std::uint64_t cell_limit) {
  Reading reading;
  const auto warn = [&](const Place& place, const std::string& cause) {
    reading.warnings.push_back(without_file(place, cause));
  };
  try {
    const ByteSource& file = *bytes;
    const auto reader = open_boards(std::move(bytes), options, warn);
    while (RowSource* const mines = reader->next()) {
      reading.boards.push_back(take_board(*mines, cell_limit, reading.fetched_rows));
      if (const auto clicks = reader->stated_clicks()) reading.stated_clicks.push_back(*clicks);
      if (RowSource* const opened = reader->opened_cells()) {
        reading.opened.push_back(take_board(*opened, cell_limit, reading.fetched_rows));
      }
      take_repeats(*reader, file, reading);
    }
  } catch (const InputError& error) {
    reading.error = without_file(error.place(), error.cause());
  } catch (const TooLarge&) {
    reading.was_too_large = true;
  }
  return reading;
}

Reading read_both_ways(std::string_view bytes, const ReadOptions& options, const std::string& name,
                       std::uint64_t cell_limit) {
  Reading file = read_boards(memory_input(bytes, name), options, cell_limit);
  const Reading pipe =
      read_boards(piecewise_input(bytes, name, 7 + bytes.size() / 16), options, cell_limit);
  if (file.was_too_large || pipe.was_too_large || (!file.error.empty() && !pipe.error.empty())) {
    return file;
  }
  if (file.error != pipe.error || file.boards != pipe.boards || file.opened != pipe.opened ||
      file.warnings != pipe.warnings || file.stated_clicks != pipe.stated_clicks) {
    throw std::logic_error("a file and a pipe disagree: '" + file.error + "', '" + pipe.error +
                           "'");
  }
  return file;
}

}  // namespace minegrid::test
