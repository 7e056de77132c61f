// --check, with which clicks, counts and reveal compare answers in place of writing them.
#pragma once

#include "cli/program.hpp"
#include "minegrid/export/check_files.hpp"

namespace minegrid::cli {

Option check_option();

/// Returns the exit status.
int write_or_check(Invocation& invocation, const Files& files, AnswerLayout layout,
                   const ExportAnswers& export_answers);

}  // namespace minegrid::cli
