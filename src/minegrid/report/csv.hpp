// Text on its way into a CSV field or onto a terminal.
#pragma once

#include <string>
#include <string_view>

namespace minegrid {

/// Quoted as RFC 4180 asks, if it needs to be.
std::string csv_field(std::string_view text);

/// A path as a field. One that a spreadsheet would run as a formula gets `./` in front.
std::string csv_path(std::string_view path);

/// With control characters written as `\xNN`, so that they cannot steer a terminal.
std::string printable(std::string_view text);
/// The same for whole rows of CSV, which keep the line ends between them.
std::string printable_rows(std::string_view rows);

/// Whether a file that starts with these bytes is a table that minegrid wrote.
bool starts_like_results(std::string_view bytes);

}  // namespace minegrid
