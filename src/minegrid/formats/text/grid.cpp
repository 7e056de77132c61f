// Nothing but rows.

#include "minegrid/formats/text/text_format.hpp"

namespace minegrid {
namespace {

constexpr TextLayout layout{.headers = Headers::none};

constexpr Encoding encoding{.holds = {.one_board = true}, .rows = append_symbol_rows};

}  // namespace

extern const Format grid_format{.name = "grid",
                                .is_text = true,
                                .text_layout = &layout,
                                .open = open_text,
                                .encoding = &encoding};

}  // namespace minegrid
