// Writes a series of boards to one file, or to a directory with one file for each.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "minegrid/formats/format.hpp"
#include "minegrid/grid/row_source.hpp"
#include "minegrid/io/numbered_files.hpp"
#include "minegrid/io/output.hpp"

namespace minegrid {

struct WriteOptions {
  std::string path = "-";  ///< A directory if it ends in a slash or is one.
  const Format* format = &fields_format;
  Compression compression = Compression::none;
  /// How many boards will come, if that is known. It spares some formats a temporary file.
  std::optional<std::uint64_t> board_count;
  /// The highest board number, as far as it is known. It decides the length of files' names.
  std::uint64_t highest_number = 0;
  /// Files that must not be replaced.
  std::vector<FileId> inputs;
};

/// A board that the format has no room for.
class DoesNotFit : public Error {
 public:
  using Error::Error;
};

bool names_directory(const std::string& path);

/// Asked for once a board's mines have been read. Null means that no cell is open.
using OpenedCells = std::function<RowSource*()>;

/// Passes on all of a board's bytes but the file's header and trailer. A large board is encoded in
/// parallel and in bounded memory. Its height must be known. Only a large board adds its cells to
/// the progress, since small ones are best counted many at a time.
void encode_board(const Encoding& encoding, RowSource& mines, const OpenedCells& opened,
                  const WriteBytes& write, const Context& context = {});

class BoardWriter {
 public:
  explicit BoardWriter(WriteOptions options, Context context = {});

  const Encoding& encoding() const { return *options_.format->encoding; }

  /// Throws Error if the format cannot hold a board of this shape, or not beside the first.
  void check(Shape shape, Shape first) const;

  /// Adds a board whose bytes `encode` makes. `number` names its file in a directory.
  void write(std::uint64_t number, Shape shape,
             const std::function<void(const WriteBytes&)>& encode);
  /// The same for a board that may not know its height, and then goes through a spool.
  void write(std::uint64_t number, RowSource& mines,
             const std::function<void(RowSource&, const WriteBytes&)>& encode);

  /// Ends the output. Only now does a single file take its name.
  void finish();

  /// Whether each board gets a file of its own, which takes its name as soon as it is written.
  bool has_file_per_board() const { return directory_.has_value(); }
  /// Whether the boards go down a pipe or to a device, where they cannot be taken back.
  bool is_direct() const { return !directory_ && !file_->is_staged(); }
  /// A header that counts the boards is then made at the end, from those that were really written.
  void count_boards_at_end() {
    if (!directory_) options_.board_count.reset();
  }

  /// Whether the boards go to one file of our own, which a failed run would discard.
  bool is_staged() const { return !directory_ && file_->is_staged(); }
  /// Keeps such a file under its name with `suffix` added, and leaves its own name alone. Returns
  /// the path that it got.
  std::string finish_beside(std::string_view suffix);

 private:
  void begin_file(std::uint64_t number, Shape shape);
  /// Writes all that follows the last board.
  void end_file();
  [[noreturn]] void refuse_several() const;

  WriteOptions options_;
  Context context_;
  std::optional<NumberedFiles> directory_;
  std::optional<Output> file_;
  std::uint64_t boards_in_file_ = 0;
  Shape first_shape_;
};

}  // namespace minegrid
