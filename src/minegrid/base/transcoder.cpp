#include "minegrid/base/transcoder.hpp"

#include <fmt/format.h>

#include <array>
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

void Transcoder::finish(std::string& out) {
  std::array<char, 16> held{};
  char* to = held.data();
  std::size_t room = held.size();
  ::iconv(state_, nullptr, nullptr, &to, &room);
  out.append(held.data(), to);
}

std::string checked_encoding(std::string_view name) {
  // iconv takes no name for the locale's encoding, and what follows a slash for its own options.
  if (name.empty() || contains(name, "/"))
    throw Error(fmt::format("'{}' is not the name of an encoding", name));
  std::string checked(name);
  const Transcoder trial(checked.c_str());
  return checked;
}

std::string as_utf8_replacing(std::string_view bytes, const std::string& encoding) {
  if (encoding == "UTF-8" && std::ranges::all_of(bytes, is_ascii)) return std::string(bytes);
  Transcoder transcoder(encoding.c_str());
  std::string text;
  while (transcoder.convert(bytes, text) != Transcoder::Stop::at_end) {
    text += "\uFFFD";
    bytes.remove_prefix(1);
  }
  transcoder.finish(text);
  return text;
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
