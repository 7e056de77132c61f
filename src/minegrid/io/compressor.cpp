#include "minegrid/io/compressor.hpp"

#define ZLIB_CONST
#include <strings.h>
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <new>
#include <string>

#include "minegrid/error.hpp"

namespace minegrid {
namespace {

using Block = std::array<char, 1 << 16>;

class GzipCompressor final : public Compressor {
 public:
  GzipCompressor() {
    // Boards have few long repeats, so looking for them costs much time and saves little.
    constexpr int gzip_window = MAX_WBITS + 16;
    if (deflateInit2(&stream_, Z_BEST_SPEED, Z_DEFLATED, gzip_window, 8, Z_RLE) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  GzipCompressor(const GzipCompressor&) = delete;
  ~GzipCompressor() override { deflateEnd(&stream_); }

  void compress(std::string_view bytes, bool last, const WriteBytes& write) override {
    do {
      const std::string_view piece = bytes.substr(0, 1 << 30);  // zlib counts in 32 bits.
      bytes.remove_prefix(piece.size());
      stream_.next_in = reinterpret_cast<const Bytef*>(piece.data());
      stream_.avail_in = static_cast<uInt>(piece.size());
      do {
        stream_.next_out = reinterpret_cast<Bytef*>(block_.data());
        stream_.avail_out = static_cast<uInt>(block_.size());
        deflate(&stream_, last && bytes.empty() ? Z_FINISH : Z_NO_FLUSH);
        write({block_.data(), block_.size() - stream_.avail_out});
      } while (stream_.avail_out == 0);
    } while (!bytes.empty());
  }

 private:
  z_stream stream_{};
  Block block_;
};

class ZstdCompressor final : public Compressor {
 public:
  ZstdCompressor() {
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
  }

  void compress(std::string_view bytes, bool last, const WriteBytes& write) override {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    std::size_t unflushed = 0;
    do {
      ZSTD_outBuffer out{block_.data(), block_.size(), 0};
      unflushed =
          ZSTD_compressStream2(context_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(unflushed) != 0) {
        throw Error(std::string("cannot compress: ") + ZSTD_getErrorName(unflushed));
      }
      write({block_.data(), out.pos});
    } while (in.pos < in.size || (last && unflushed > 0));
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  Block block_;
};

}  // namespace

Compression compression_of(std::string_view name) {
  for (const Compression compression : {Compression::gzip, Compression::zstd}) {
    const std::string_view suffix = suffix_of(compression);
    if (name.size() >= suffix.size() &&
        strncasecmp(&name[name.size() - suffix.size()], suffix.data(), suffix.size()) == 0) {
      return compression;
    }
  }
  return Compression::none;
}

std::string_view suffix_of(Compression compression) {
  if (compression == Compression::none) return "";
  return compression == Compression::gzip ? ".gz" : ".zst";
}

std::unique_ptr<Compressor> Compressor::make(Compression compression) {
  if (compression == Compression::gzip) return std::make_unique<GzipCompressor>();
  if (compression == Compression::zstd) return std::make_unique<ZstdCompressor>();
  return nullptr;
}

}  // namespace minegrid
