// Label images as NumPy arrays: one board's, a stack of several, or a directory of them.
#pragma once

#include <cstdint>
#include <optional>

#include "minegrid/formats/writer.hpp"
#include "minegrid/labels/label_image.hpp"
#include "minegrid/parallel/stored_rows.hpp"

namespace minegrid {

class LabelFile {
 public:
  /// The format in `writing` is not used. `input` is the path that the boards come from.
  LabelFile(std::string input, WriteOptions writing, const RegionOptions& options, Context context);

  /// Reads a board that has this number.
  void add(std::uint64_t number, RowSource& board);
  /// Ends the output. Only now does a single file take its name.
  void finish();

 private:
  void write_held_board();

  std::string input_;
  WriteOptions writing_;
  RegionOptions options_;
  Context context_;
  // A board is held, at a bit a cell, until it is known whether another follows. The header of a
  // lone board can then come first, and its image need not wait in a temporary file.
  std::optional<StoredRows> held_;
  std::uint64_t held_number_ = 0;
  std::optional<BoardWriter> writer_;
  LabelType type_ = LabelType::int32;
};

/// What the files hold, for each type of label. They cannot be read as boards.
const Format& label_format(LabelType type);

}  // namespace minegrid
