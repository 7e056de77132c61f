// An output's name must not lie about its content, so each extension is written or refused.
#pragma once

#include <string>
#include <string_view>

namespace minegrid::cli {

/// The extensions of plain text, which suit any output that is text.
inline constexpr std::string_view text_extensions = ".txt .in .dat";

/// Throws Error if `path` has a well-known extension that is not among `writable`, which are parted
/// by spaces. `content` says what the command writes, such as "a table".
void check_output_name(const std::string& path, std::string_view content,
                       std::string_view writable);

/// For a command that writes cells as text or as a NumPy array: whether it is the latter. Throws
/// Error if the name asks for something else.
bool asks_for_array(const std::string& path);

}  // namespace minegrid::cli
