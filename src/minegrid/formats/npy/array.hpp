// The header and the elements of a NumPy array file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "minegrid/grid/shape.hpp"
#include "minegrid/io/byte_stream.hpp"

namespace minegrid {

class NpyArray {
 public:
  /// Reads the header. Throws InputError unless it declares boards that the file has room for.
  explicit NpyArray(ByteStream stream);

  ByteStream& stream() { return stream_; }
  Shape shape() const { return shape_; }
  std::uint64_t board_count() const { return board_count_; }
  bool is_column_major() const { return is_column_major_; }
  bool is_signed() const { return is_signed_; }
  std::size_t item_bytes() const { return item_bytes_; }

  /// Appends the values of the next `count` elements. Throws InputError unless they are -1 to 8.
  void read_values(std::uint64_t count, std::vector<std::int8_t>& values);

  /// Throws InputError if anything follows the last element.
  void check_end();

  /// For a file without a -1 where counts need one.
  [[noreturn]] void fail_not_zero_or_one(std::uint64_t offset, int value) const;

 private:
  void parse_type(std::string_view type, const Place& place);
  void parse_shape(std::string_view shape, const Place& place);
  template <class Item>
  void decode(const char* items, std::size_t count, std::int8_t* values) const;

  ByteStream stream_;
  Shape shape_;
  std::uint64_t board_count_ = 1;
  bool is_column_major_ = false;
  bool is_signed_ = false;
  std::size_t item_bytes_ = 1;

  /// How the file stores each value that a cell can have. Comparing with these few patterns
  /// serves every type and byte order.
  struct Pattern {
    std::uint64_t bits;
    std::int8_t value;
  };
  std::vector<Pattern> patterns_;
};

}  // namespace minegrid
