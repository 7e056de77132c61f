// Which instruction set the vector kernels run on. Results never depend on it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace minegrid {

/// The targets that both this build and this CPU have, best first. The last is "portable".
std::vector<std::string> available_simd();

/// Switches every kernel to the named target, or to the best for "auto". Throws Error if it is
/// not available. No kernel may be running.
void select_simd(std::string_view name);

/// The target that a kernel really runs on.
std::string active_simd();

}  // namespace minegrid
