// The table of commands, written out for people and for shells.
#pragma once

#include <string>

#include "cli/command.hpp"

namespace minegrid::cli {

std::string program_help(const Program& program);
std::string command_help(const Program& program, const Command& command);
std::string man_page(const Program& program);

std::string bash_completion(const Program& program);
std::string zsh_completion(const Program& program);

}  // namespace minegrid::cli
