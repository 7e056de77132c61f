// Writes gzip and zstd streams.
#pragma once

#include <memory>
#include <string_view>

#include "minegrid/io/write_bytes.hpp"

namespace minegrid {

enum class Compression { none, gzip, zstd };

/// What a name's final `.gz` or `.zst` asks for, in any letter case.
Compression compression_of(std::string_view name);
/// ".gz", ".zst" or nothing.
std::string_view suffix_of(Compression compression);

class Compressor {
 public:
  /// Null for Compression::none.
  static std::unique_ptr<Compressor> make(Compression compression);
  virtual ~Compressor() = default;

  /// Passes on as much as is ready. `last` ends the stream.
  virtual void compress(std::string_view bytes, bool last, const WriteBytes& write) = 0;
};

}  // namespace minegrid
