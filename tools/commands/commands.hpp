// The subcommands, one file each.
#pragma once

#include "cli/program.hpp"
#include "commands/table_options.hpp"

namespace minegrid::cli {

Command analyze_command();
Command bench_command();
Command clicks_command();
Command convert_command();
Command counts_command();
Command generate_command();
Command manual_command();
Command regions_command();
Command render_command();
Command reveal_command();
Command simulate_command();
Command stress_command();

/// What the two commands that ranks can share are asked to do.
RunRequest analyze_request(const Arguments& arguments);
RunRequest simulate_request(const Arguments& arguments);

}  // namespace minegrid::cli
