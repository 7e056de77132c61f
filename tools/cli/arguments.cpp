#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <numeric>

namespace minegrid::cli {
namespace {

namespace po = boost::program_options;

/// Levenshtein's distance, with a swap of two neighbours as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

std::vector<po::option> tokenize(const Command& command, const std::vector<std::string>& words) {
  po::options_description known;
  for (const Option& option : command.options) {
    std::string names = fmt::format("{}", fmt::join(option.names(), ","));
    if (option.letter != '\0') names += {',', option.letter};
    known.add_options()(names.c_str(), new po::untyped_value(option.value.empty()));
  }
  // With abbreviations, every new option could break somebody's script.
  constexpr int style =
      po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words).options(known).style(style).run().options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string_view> names;
    names.reserve(command.options.size());
    for (const Option& option : command.options) names.push_back(option.name);
    std::string typed = error.get_option_name();
    typed = typed.substr(0, typed.find('='));
    const std::size_t dashes = std::min(typed.find_first_not_of('-'), typed.size());
    throw UsageError(fmt::format("{} has no option '{}'{}", command.name, typed,
                                 suggestion(typed.substr(dashes), names, "--")));
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace

void Arguments::exclude(const std::string& option,
                        std::initializer_list<const char*> others) const {
  for (const char* other : others) {
    if (has(option) && has(other)) {
      throw UsageError(fmt::format("--{} and --{} cannot be used together", option, other));
    }
  }
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
  Arguments arguments;
  const auto asks_for_help = [](const std::string& word) {
    return word == "--help" || word == "-h";
  };
  if (std::any_of(words.begin(), std::ranges::find(words, "--"), asks_for_help)) {
    arguments.values["help"];
    return arguments;
  }

  for (const po::option& found : tokenize(command, words)) {
    const std::string value = found.value.empty() ? "" : found.value[0];
    const auto option = std::ranges::find(command.options, found.string_key, &Option::name);
    if (option == command.options.end()) {
      arguments.operands.push_back(value);
      continue;
    }
    // Boost would take the next option for this one's value.
    const bool took_an_option = found.original_tokens.size() > 1 && value.starts_with("--");
    if (!option->value.empty() && (value.empty() || took_an_option)) {
      throw UsageError(fmt::format("--{} needs a value ({})", option->name, option->value));
    }
    if (arguments.has(found.string_key) && !option->repeats && !option->value.empty()) {
      throw UsageError(fmt::format("--{} is given twice", option->name));
    }
    arguments.values[found.string_key].push_back(value);
  }

  if (arguments.operands.size() < command.operands.least) {
    throw UsageError(fmt::format("{} needs {}", command.name, command.operands.synopsis));
  }
  if (arguments.operands.size() > command.operands.most) {
    throw UsageError(fmt::format("{} takes {}, so '{}' is one too many", command.name,
                                 command.operands.most == 0 ? "only options" : "one operand",
                                 arguments.operands[command.operands.most]));
  }
  return arguments;
}

std::string suggestion(std::string_view typed, const std::vector<std::string_view>& candidates,
                       std::string_view prefix) {
  const auto distance = [&](std::string_view candidate) {
    return typed.size() > 2 && candidate.starts_with(typed)
               ? 1
               : edit_distance(typed.substr(0, 64), candidate);
  };
  const auto nearest = std::ranges::min_element(candidates, {}, distance);
  if (nearest == candidates.end() || distance(*nearest) > (typed.size() + 1) / 3) return "";
  return fmt::format("; did you mean '{}{}'?", prefix, *nearest);
}

}  // namespace minegrid::cli
