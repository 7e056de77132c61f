// The first lines of a text. All that is detected about a text is detected from them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "minegrid/formats/text/lines.hpp"

namespace minegrid {

inline constexpr std::size_t max_title_lines = 100;

struct HeadLine {
  std::string_view text;
  std::uint64_t number = 0;  ///< As in Line. Empty lines are left out, and show as gaps in these.
  TextPosition position;

  Place place() const { return position.place(); }
};

using HeadLines = std::span<const HeadLine>;

/// Its views last until the text's lines are next looked at.
struct Head {
  std::vector<HeadLine> lines;
  bool is_whole = false;          ///< Nothing follows these lines.
  std::uint64_t last_number = 0;  ///< Of the last line that was looked at, even if it is empty.
  std::string_view raw;           ///< The same lines as the file has them.
  std::vector<char> cleaned;
};

/// Looks at enough lines for the titles and the first rows, and passes none.
Head read_head(TextLines& lines);

}  // namespace minegrid
