// One input file as every command sees it: numbered boards, with --board and --strict applied.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "minegrid/formats/reader.hpp"

namespace minegrid {

struct InputOptions {
  ReadOptions read;
  bool strict = false;                 ///< A warning is an InputError.
  std::optional<std::uint64_t> board;  ///< Only this board, counting from 1.
};

class BoardFile {
 public:
  using WarningSink = std::function<void(const std::string&)>;

  /// `options` must outlive it. The file is opened by the first call to next() or resume().
  BoardFile(const std::string& path, const InputOptions& options, WarningSink on_warning);
  BoardFile(const BoardFile&) = delete;

  const std::string& path() const { return path_; }

  /// Of the file as it was opened, if it is a regular one with a name.
  const std::optional<FileStamp>& stamp() const { return stamp_; }

  /// The next board, or null at the end. It lives until the next call.
  RowSource* next();
  /// Passes over boards that were dealt with before, and over their warnings. Throws InputError
  /// unless the file still has the stamp that it had then.
  void resume(std::uint64_t boards, const std::optional<FileStamp>& stamp_then);
  /// Passes boards that the reader guessed and a worker has fetched.
  void skip(const Repeats& fetched) {
    reader_->skip_repeats(fetched);
    number_ += fetched.count;
  }

  /// The board that next() last gave or failed on; 0 before that.
  std::uint64_t number() const { return number_; }
  /// There is one after next() has given a board.
  BoardReader& reader() { return *reader_; }

  void warn(const Place& place, const std::string& cause);

 private:
  void open();
  RowSource* advance();

  std::string path_;
  const InputOptions& options_;
  WarningSink on_warning_;
  std::unique_ptr<BoardReader> reader_;
  std::optional<FileStamp> stamp_;
  std::uint64_t number_ = 0;
  bool skipping_ = false;
};

}  // namespace minegrid
