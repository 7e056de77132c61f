#include "minegrid/error.hpp"

#include <fmt/format.h>

#include <utility>

namespace minegrid {

std::string describe(const std::string& file, const Place& place, const std::string& cause) {
  switch (place.kind) {
    case Place::Kind::text:
      return fmt::format("{}:{}:{}: {}", file, place.line, place.column, cause);
    case Place::Kind::binary:
      return fmt::format("{}: byte {}: {}", file, place.offset, cause);
    case Place::Kind::whole_file:
      break;
  }
  return fmt::format("{}: {}", file, cause);
}

InputError::InputError(std::string file, const Place& place, std::string cause)
    : Error(describe(file, place, cause)),
      file_(std::move(file)),
      place_(place),
      cause_(std::move(cause)) {}

}  // namespace minegrid
