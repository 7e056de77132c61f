// The numbered boards of a whole file, which may hold one huge board or millions of tiny ones.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "minegrid/formats/board_file.hpp"
#include "minegrid/play/counts.hpp"

namespace minegrid {

/// Each board goes to one of the two, one at a time and in the order of the file.
struct CountsVisitor {
  /// Gets the bytes that write_counts() would give. Tiny boards are counted many to a task.
  std::function<void(std::uint64_t number, Shape shape, std::string_view bytes)> counted;
  /// Gets a board that is large, or of unknown height, to pass to write_counts().
  std::function<void(std::uint64_t number, RowSource& board)> uncounted;
  /// Whether what they write cannot be taken back; see BoardFile::blaming_damage().
  bool is_direct = true;
};

/// Returns how many boards there were. If the file has a fault, the boards before it are visited
/// before InputError is thrown.
std::uint64_t count_file(BoardFile& file, const Alphabet& alphabet, std::string_view row_end,
                         const CountsVisitor& visitor, const Context& context = {});

}  // namespace minegrid
