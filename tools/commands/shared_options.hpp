// The options that every command has, and those that say how boards are written.
#pragma once

#include <string>
#include <vector>

#include "cli/program.hpp"
#include "minegrid/formats/writer.hpp"

namespace minegrid::cli {

std::vector<std::string_view> simd_choices();

/// Every command's. Those in `own` replace the usual ones of the same name.
std::vector<Option> general_options(const std::vector<Option>& own = {});

std::vector<Option> writer_options();
WriteOptions writing_from(const Arguments& arguments);

/// Throws Error if the output is a terminal, which bytes of this kind would garble.
void refuse_terminal(const std::string& output, std::string_view kind);

}  // namespace minegrid::cli
