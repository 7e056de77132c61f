// The exceptions that minegrid throws. The library never prints and never exits.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <system_error>

namespace minegrid {

/// A request that makes no sense, or a run that cannot go on, as when the disk is full.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where in a file something was found. The default is the file as a whole.
struct Place {
  enum class Kind { whole_file, text, binary };

  Kind kind = Kind::whole_file;
  std::uint64_t line = 0;    ///< Text only; counts from 1.
  std::uint64_t column = 0;  ///< Text only; counts from 1.
  std::uint64_t offset = 0;  ///< Binary only; bytes from the start.

  static Place text(std::uint64_t line, std::uint64_t column) {
    return {Kind::text, line, column, 0};
  }
  static Place byte(std::uint64_t offset) { return {Kind::binary, 0, 0, offset}; }
};

/// `FILE:LINE:COLUMN: cause`, `FILE: byte OFFSET: cause` or `FILE: cause`.
std::string describe(const std::string& file, const Place& place, const std::string& cause);

/// One input is unreadable or malformed. Other inputs are not affected.
class InputError : public Error {
 public:
  InputError(std::string file, const Place& place, std::string cause);

  const std::string& file() const { return file_; }
  const Place& place() const { return place_; }
  /// What was found and what was expected, without the file and place that what() starts with.
  const std::string& cause() const { return cause_; }

 private:
  std::string file_;
  Place place_;
  std::string cause_;
};

/// The system refused to write, as when the disk is full or a directory is missing.
class SystemError : public Error {
 public:
  SystemError(const std::string& what, std::error_code code) : Error(what), code_(code) {}

  std::error_code code() const { return code_; }

 private:
  std::error_code code_;
};

/// Ends work that was asked to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("the work was cancelled") {}
};

}  // namespace minegrid
