// Scratch files, other programs and the public test data.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace minegrid::test {

std::string read_file(const std::filesystem::path& path);

/// What a shell command did. A signal shows as 128 plus its number.
struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A fresh directory that is removed with everything in it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  std::string path(std::string_view name = "") const { return root_ / name; }
  /// Writes a file, making directories as needed, and returns its path.
  std::string write(std::string_view name, std::string_view contents) const;
  std::string read(std::string_view name) const { return read_file(path(name)); }
  bool has(std::string_view name) const { return std::filesystem::exists(path(name)); }

  /// Runs a bash command in this directory, with the built programs first on the PATH.
  Outcome run(const std::string& command) const;

 private:
  std::filesystem::path root_;
};

/// The directory that MINEGRID_CORPUS names. Tests that need it are skipped without it.
std::optional<std::filesystem::path> corpus();

}  // namespace minegrid::test
