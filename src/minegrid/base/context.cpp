#include "minegrid/base/context.hpp"

#include <fmt/format.h>

namespace minegrid {

std::string Problem::place_and_cause() const {
  if (place.kind == Place::Kind::text) {
    return fmt::format("line {}, column {}: {}", place.line, place.column, cause);
  }
  if (place.kind == Place::Kind::binary) return fmt::format("byte {}: {}", place.offset, cause);
  return cause;
}

}  // namespace minegrid
