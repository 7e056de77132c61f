// The one description of the command line. Parsing, help, the man page, completions and the
// suggestions for typos are all made from it.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace minegrid::cli {

struct Invocation;

struct Option {
  std::string_view name;
  std::string_view value;  ///< What help calls its value; empty for a flag. FILE completes paths.
  std::string_view help;
  char letter = '\0';
  std::vector<std::string_view> choices;  ///< Shown in help and offered by completions.
  bool repeats = false;
  std::string_view alias;       ///< Another name for the same option.
  bool lists_operands = false;  ///< Its value is a file with more operands.

  std::vector<std::string_view> names() const {
    return alias.empty() ? std::vector{name} : std::vector{name, alias};
  }
};

struct Example {
  std::string_view purpose;
  std::string_view arguments;  ///< What follows the command's name.
};

struct Operands {
  static constexpr std::size_t many = std::numeric_limits<std::size_t>::max();

  std::string_view synopsis;
  std::size_t least = 0;
  std::size_t most = 0;
};

struct Command {
  std::string_view name;
  Operands operands;
  std::string_view summary;
  std::vector<Example> examples;
  std::vector<Option> options;
  /// Returns the exit status.
  int (*run)(Invocation&) = nullptr;
  /// It reads --threads and --simd in its own way.
  bool sets_machine = false;
};

struct Program {
  std::string_view name;
  std::string_view launcher;  ///< What examples put before the name.
  std::vector<Command> commands;
};

inline std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> options;
  for (const std::vector<Option>& group : groups)
    options.insert(options.end(), group.begin(), group.end());
  return options;
}

}  // namespace minegrid::cli
