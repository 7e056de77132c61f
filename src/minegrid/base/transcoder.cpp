#include "minegrid/base/transcoder.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdint>

#include "minegrid/base/text.hpp"
#include "minegrid/error.hpp"

namespace minegrid {

Transcoder::Transcoder(const char* from, const char* to) : state_(::iconv_open(to, from)) {
  if (reinterpret_cast<std::intptr_t>(state_) == -1) {
    throw Error(fmt::format("this system's iconv cannot convert from {} to {}", from, to));
  }
}

Transcoder::Stop Transcoder::convert(std::string_view& bytes, std::string& out) {
  constexpr std::size_t most_growth = 4;
  std::size_t room = most_growth * bytes.size();
  out.resize(out.size() + room);
  char* from = const_cast<char*>(bytes.data());
  char* to = out.data() + out.size() - room;
  std::size_t left = bytes.size();
  ::iconv(state_, &from, &left, &to, &room);
  const bool is_unfinished = errno == EINVAL;
  out.resize(out.size() - room);
  bytes.remove_prefix(bytes.size() - left);
  if (left == 0) return Stop::at_end;
  return is_unfinished ? Stop::at_unfinished_character : Stop::at_invalid_bytes;
}

std::string valid_utf8(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return std::string(text);
  // Converting to UTF-32 refuses surrogates and numbers beyond Unicode, as strict readers do.
  thread_local Transcoder checker("UTF-8", "UTF-32LE");
  std::string valid;
  for (std::string unused; !text.empty(); unused.clear()) {
    std::string_view rest = text;
    checker.convert(rest, unused);
    valid += text.substr(0, text.size() - rest.size());
    if (rest.empty()) break;
    valid += fmt::format("\\x{:02x}", static_cast<unsigned char>(rest.front()));
    text = rest.substr(1);
  }
  return valid;
}

}  // namespace minegrid
