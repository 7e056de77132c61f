// The subcommands, one file each.
#pragma once

#include <memory>

#include "cli/program.hpp"

namespace minegrid::cli {

Command analyze_command();
Command bench_command();
Command clicks_command();
Command convert_command();
Command counts_command();
Command generate_command();
Command manual_command();
Command render_command();
Command reveal_command();
Command simulate_command();

/// The jobs of the two commands that ranks can share, for those that follow the leader.
std::unique_ptr<Job> analyze_job(const Arguments& arguments);
std::unique_ptr<Job> simulate_job(const Arguments& arguments);

}  // namespace minegrid::cli
