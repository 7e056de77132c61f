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

void BoardFile::skip(std::uint64_t boards) {
  skipping_ = true;
  while (number_ < boards) {
    if (advance() == nullptr)
      throw InputError(path_, {}, "the file changed while it was being read");
  }
  skipping_ = false;
}

void BoardFile::warn(const Place& place, const std::string& cause) {
  if (options_.strict) throw InputError(path_, place, cause + " (--strict)");
  if (!skipping_) on_warning_(describe(path_, place, cause));
}

RowSource* BoardFile::advance() {
  if (!reader_) {
    reader_ =
        open_boards(path_, options_.read,
                    [this](const Place& place, const std::string& cause) { warn(place, cause); });
  }
  ++number_;
  RowSource* board = reader_->next();
  if (board == nullptr) --number_;
  return board;
}

}  // namespace minegrid
