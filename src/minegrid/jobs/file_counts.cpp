#include "minegrid/jobs/file_counts.hpp"

#include <exception>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "minegrid/base/borrowed.hpp"
#include "minegrid/parallel/pipeline.hpp"

namespace minegrid {
namespace {

/// Few enough for a chunk's rows, counts and text to stay in the second-level cache.
constexpr std::size_t count_chunk_words = 1 << 12;

/// Consecutive tiny boards.
struct Chunk {
  std::uint64_t first_number = 0;
  std::vector<Shape> shapes;
  std::vector<Word> words;  ///< Each board's bit rows in turn.
  std::string text;
  std::vector<std::size_t> starts;  ///< Where each board begins in the text.
};

/// Boards of one width are counted as one tall board, with an empty row around each. That row's
/// own counts stay in the text, and are passed over.
void count_chunk(const Alphabet& alphabet, std::string_view row_end, Chunk& chunk) {
  const Borrowed<BitRows> stack;
  const Borrowed<CountPlanes> counts;
  const std::vector<Shape>& shapes = chunk.shapes;
  const Word* words = chunk.words.data();
  chunk.text.clear();
  chunk.starts.clear();
  for (std::size_t first = 0, end = 0; first < shapes.size(); first = end) {
    const std::uint64_t width = shapes[first].width;
    std::size_t rows = 1;
    for (; end < shapes.size() && shapes[end].width == width; ++end) rows += shapes[end].height + 1;
    stack->reshape(width, rows);
    stack->span().clear();
    for (std::size_t i = first, y = 0; i < end; y += shapes[i++].height + 1) {
      const ConstRowSpan board(words, width, shapes[i].height);
      stack->rows(y + 1, board.height()).copy_from(board);
      chunk.starts.push_back(chunk.text.size() + y * (width + row_end.size()));
      words += board.word_count();
    }
    count_neighbours(stack->span(), *counts);
    append_counts(*counts, alphabet, row_end, chunk.text);
  }
}

/// Cuts a file into chunks of tiny boards, and the other boards between them.
class ChunkReader {
 public:
  ChunkReader(BoardFile& file, bool is_direct) : file_(file), is_direct_(is_direct) {}

  /// Returns false if the file ends, has a fault or goes on with a board that is not tiny.
  bool take_chunk(Chunk& chunk) {
    chunk.shapes.clear();
    if (strided_) fetch_strided_into(chunk);
    if (chunk.shapes.empty()) read_into(chunk);
    if (is_direct_ && !chunk.shapes.empty()) file_.verify();
    return !chunk.shapes.empty();
  }

  /// Once there are no more chunks: the board that ended them, or null at the end of the file.
  RowSource* take_other() {
    if (fault_) std::rethrow_exception(fault_);
    return std::exchange(waiting_, nullptr);
  }

 private:
  void read_into(Chunk& chunk) {
    chunk.words.clear();
    try {
      while (chunk.words.size() < count_chunk_words) {
        const std::optional<Shape> shape = tiny_board_ahead();
        if (!shape) return;
        if (chunk.shapes.empty()) chunk.first_number = file_.number();
        if (file_.number() != chunk.first_number + chunk.shapes.size()) return;
        const std::size_t start = chunk.words.size();
        chunk.words.resize(start + row_words(shape->width) * shape->height);
        std::exchange(waiting_, nullptr)->read({&chunk.words[start], shape->width, shape->height});
        chunk.shapes.push_back(*shape);
      }
      if (chunk.shapes.front() == chunk.shapes.back()) strided_ = file_.strided_boards();
    } catch (const InputError&) {
      fault_ = std::current_exception();
    }
  }

  std::optional<Shape> tiny_board_ahead() {
    if (waiting_ == nullptr && !fault_ && !has_ended_) {
      waiting_ = file_.next();
      has_ended_ = waiting_ == nullptr;
    }
    if (waiting_ == nullptr) return std::nullopt;
    const Shape shape{waiting_->width(), waiting_->height().value_or(max_cells)};
    return padded_cells(shape) < count_chunk_words * word_bits ? std::optional(shape)
                                                               : std::nullopt;
  }

  /// Takes boards for as long as they are laid out like the last one that was read.
  void fetch_strided_into(Chunk& chunk) {
    const Shape shape = strided_->shape();
    const std::size_t board_words = row_words(shape.width) * shape.height;
    StridedBoards wanted = strided_->take(count_chunk_words / board_words);
    try {
      chunk.words = fetch_strided(*open_again(file_.path(), wanted.rows.file), wanted);
    } catch (const InputError&) {
      chunk.words.clear();  // Reading in order takes over, and says what is wrong if anything is.
    }
    chunk.shapes.assign(chunk.words.size() / board_words, shape);
    chunk.first_number = file_.number() + 1;
    file_.skip(wanted.take(chunk.shapes.size()));
    if (wanted.count > 0 || strided_->count == 0) strided_.reset();
  }

  BoardFile& file_;
  bool is_direct_;
  RowSource* waiting_ = nullptr;  // The file's current board, if it has not been taken yet.
  std::optional<StridedBoards> strided_;
  std::exception_ptr fault_;
  bool has_ended_ = false;
};

}  // namespace

std::uint64_t count_file(BoardFile& file, const Alphabet& alphabet, std::string_view row_end,
                         const CountsVisitor& visitor, const Context& context) {
  std::uint64_t boards = 0;
  ChunkReader reader(file, visitor.is_direct);
  const auto visit_chunk = [&](const Chunk& chunk) {
    std::uint64_t cells = 0;
    for (std::size_t i = 0; i < chunk.shapes.size(); ++i) {
      const Shape shape = chunk.shapes[i];
      visitor.counted(
          chunk.first_number + i, shape,
          {&chunk.text[chunk.starts[i]], shape.height * (shape.width + row_end.size())});
      cells += shape.cells();
    }
    context.add(&Progress::cells, cells);
    boards += chunk.shapes.size();
    return true;
  };
  const Stages<Chunk> stages{.take = [&](Chunk& chunk) { return reader.take_chunk(chunk); },
                             .work = [&](Chunk& chunk) { count_chunk(alphabet, row_end, chunk); },
                             .retire = visit_chunk};
  for (;; ++boards) {
    run_pipeline(stages, context);
    RowSource* const board = reader.take_other();
    if (board == nullptr) return boards;
    const auto visit = [&] {
      visitor.uncounted(file.number(), *board);
      if (visitor.is_direct) file.verify();
    };
    file.blaming_damage(visit, visitor.is_direct);
  }
}

}  // namespace minegrid
