#include "minegrid/formats/text/decoration.hpp"

#include <algorithm>
#include <array>

#include "minegrid/base/text.hpp"

namespace minegrid {
namespace {

struct Replacement {
  std::string_view pasted;
  std::string_view typed;
};

/// What web pages, Markdown and word processors put in place of what was typed.
constexpr auto replacements = std::to_array<Replacement>({
    {"\u00a0", " "},  // No-break space.
    {"\u2002", " "},  // En space.
    {"\u2003", " "},  // Em space.
    {"\u2007", " "},  // Figure space.
    {"\u2009", " "},  // Thin space.
    {"\u202f", " "},  // Narrow no-break space.
    {"\u3000", " "},  // Ideographic space.
    {"\u200b", ""},   // Zero-width space.
    {"\u200e", ""},   // Left-to-right mark.
    {"\ufeff", ""},   // A byte order mark, where files were joined.
    {"\u20e3", ""},   // The keycap around an emoji digit.
    {"\u2212", "-"},  // Minus sign.
    {"…", "..."},    {"&nbsp;", " "}, {"\\*", "*"},    {"\\#", "#"},   {"\\_", "_"},
    {"`", ""},       {"<br>", ""},    {"<br/>", ""},   {"<br />", ""}, {"<pre>", ""},
    {"</pre>", ""},  {"<code>", ""},  {"</code>", ""},
});

/// What a character of three bytes stands for, if it is one of a block that is replaced whole.
std::optional<std::string> block_replacement(std::string_view text) {
  if (text.size() < 3 || (text[0] & 0xf0) != 0xe0) return std::nullopt;
  if (!continues_character(text[1]) || !continues_character(text[2])) return std::nullopt;
  const int code = (text[0] & 0x0f) << 12 | (text[1] & 0x3f) << 6 | (text[2] & 0x3f);
  const bool is_full_width = code >= 0xff01 && code <= 0xff5e;
  if (is_full_width) return std::string(1, static_cast<char>(code - 0xff01 + '!'));
  const bool is_box_drawing = code >= 0x2500 && code <= 0x2570;
  if (!is_box_drawing) return std::nullopt;
  return std::string_view("│┃║┆┊").find(text.substr(0, 3)) != std::string_view::npos ? "|" : "+";
}

bool is_fence(std::string_view line) {
  if (!line.starts_with("```") && !line.starts_with("~~~")) return false;
  const std::size_t language = std::min(line.find_first_not_of(line[0]), line.size());
  return std::ranges::all_of(trimmed(line.substr(language)), is_letter);
}

/// Whether each cell is hidden as a chat's spoiler, as in `||💣||||1️⃣||`.
bool has_spoilers(std::string_view line) {
  if (!line.starts_with("||") || !line.ends_with("||") || line.size() < 5) return false;
  return !is_ascii(line[line.size() - 3]) && (contains(line, "||||") || contains(line, "|| ||"));
}

std::string as_typed(std::string_view text, std::string_view named) {
  const auto is_named = [&](std::string_view part) {
    return named.find(is_ascii(part[0]) ? part.substr(0, 1) : part) != std::string_view::npos;
  };
  std::string typed;
  if (is_fence(trimmed(text)) && !is_named(trimmed(text))) return typed;
  if (text.starts_with('>') && !is_named(text)) text.remove_prefix(text.starts_with("> ") ? 2 : 1);
  const bool is_spoiled = has_spoilers(trimmed(text)) && !is_named("|");

  while (!text.empty()) {
    const auto* const special = std::ranges::find_if(text, may_start_pasted);
    typed.append(text.begin(), special);
    text.remove_prefix(special - text.begin());
    if (text.empty()) break;

    const auto* const known = std::ranges::find_if(
        replacements, [&](const Replacement& entry) { return text.starts_with(entry.pasted); });
    std::size_t length = 1;
    if (text.starts_with("\ufe0f") || text.starts_with("\ufe0e")) {
      length = 3;  // These only choose how the character before them is drawn.
    } else if (known != replacements.end() && !is_named(known->pasted)) {
      typed += known->typed;
      length = known->pasted.size();
    } else if (const auto block = block_replacement(text); block && !is_named(text.substr(0, 3))) {
      typed += *block;
      length = 3;
    } else {
      typed += text.front();
    }
    text.remove_prefix(length);
  }
  if (is_spoiled) std::erase(typed, '|');
  return typed;
}

void take_off_frame(std::string& line, bool left, bool right) {
  if (right && trimmed(line).ends_with('|')) line.erase(line.rfind('|'));
  if (!left || !trimmed(line).starts_with('|')) return;
  // Between bars a space does no harm, and keeps the columns in messages true.
  const std::size_t bar = line.find('|');
  if (line.rfind('|') != bar) {
    line[bar] = ' ';
  } else {
    line.erase(0, bar + 1);
  }
}

}  // namespace

std::string Decoration::cleaned(std::string_view piece) const {
  std::string line = is_pasted ? as_typed(piece, named) : std::string(piece);
  if (cut != Cut::lines) std::ranges::replace_if(line, is_line_end, ' ');
  if (has_cell_brackets && trimmed(line).ends_with(']')) {
    line[line.rfind(']')] = '|';
    std::ranges::replace(line, '[', '|');
    std::ranges::replace(line, ']', ' ');
  }
  take_off_frame(line, has_left_frame, has_right_frame);
  return line;
}

bool Decoration::is_rule(std::string_view line) const {
  if (!has_bars) return false;
  const std::string typed = is_pasted ? as_typed(line, named) : std::string(line);
  if (typed.find_first_not_of("-+=:| \t") != std::string::npos) return false;
  const auto has = [&](std::string_view part) {
    return typed.find(part) != std::string::npos && named.find(part) == std::string::npos;
  };
  if (has("+") || has("=") || has(":")) return true;
  // Where dashes are cells, a rule has no bars, or has several dashes to each column.
  const auto bars = std::ranges::count(typed, '|');
  return has_dashes_as_cells ? has("--") && (bars == 0 || bars > 2) : has("-");
}

}  // namespace minegrid
