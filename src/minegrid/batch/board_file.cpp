#include "minegrid/batch/board_file.hpp"

#include <fmt/core.h>

#include <utility>

namespace minegrid {

BoardFile::BoardFile(const std::string& path, const InputOptions& options, WarningSink on_warning)
    : path_(path), options_(options), on_warning_(std::move(on_warning)) {}

RowSource* BoardFile::next() {
  if (!options_.board) return advance();
  if (number_ >= *options_.board) return nullptr;
  RowSource* board = nullptr;
  do {
    board = advance();
  } while (board != nullptr && number_ < *options_.board);
  if (board != nullptr) return board;
  const std::uint64_t boards = std::exchange(number_, *options_.board);
  throw InputError(path_, {}, fmt::format("there is no board {}; the last is {}", number_, boards));
}

void BoardFile::resume(std::uint64_t boards, const std::optional<FileStamp>& stamp_then) {
  skipping_ = boards > 0;
  open();
  bool is_same = stamp_ == stamp_then;
  while (is_same && number_ < boards) is_same = advance() != nullptr;
  if (!is_same) throw InputError(path_, {}, "the file changed while it was being read");
  skipping_ = false;
}

void BoardFile::warn(const Place& place, const std::string& cause) {
  if (options_.strict) throw InputError(path_, place, cause + " (--strict)");
  if (!skipping_) on_warning_(describe(path_, place, cause));
}

void BoardFile::open() {
  std::unique_ptr<ByteSource> bytes = open_input(path_);
  if (const auto version = bytes->version(); version && path_ != "-") stamp_ = version->stamp;
  reader_ =
      open_boards(std::move(bytes), options_.read,
                  [this](const Place& place, const std::string& cause) { warn(place, cause); });
}

RowSource* BoardFile::advance() {
  if (!reader_) open();
  ++number_;
  RowSource* board = reader_->next();
  if (board == nullptr) --number_;
  return board;
}

}  // namespace minegrid
