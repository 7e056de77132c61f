// Random boards hold no real repeats. A compressor's usual settings find many short ones by chance,
// which take most of its time and more room than the bytes that they stand for. The settings here
// were chosen on random boards of densities from 0.001 to 0.5, on patterns and on tables.

#include "minegrid/io/member_encoder.hpp"

#define ZLIB_CONST
#define ZSTD_STATIC_LINKING_ONLY  // Only for the number of ZSTD_c_literalCompressionMode.
#include <zlib.h>
#include <zstd.h>

#include <memory>
#include <new>

#include "minegrid/error.hpp"

namespace minegrid {
namespace {

class GzipEncoder {
 public:
  GzipEncoder() {
    constexpr int gzip_window = MAX_WBITS + 16;
    if (deflateInit2(&stream_, Z_BEST_SPEED, Z_DEFLATED, gzip_window, MAX_MEM_LEVEL, Z_RLE) !=
        Z_OK) {
      throw std::bad_alloc();
    }
  }
  GzipEncoder(const GzipEncoder&) = delete;
  ~GzipEncoder() { deflateEnd(&stream_); }

  void encode(std::string_view bytes, std::string& member) {
    deflateReset(&stream_);
    member.resize(deflateBound(&stream_, bytes.size()));
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    stream_.next_out = reinterpret_cast<Bytef*>(member.data());
    stream_.avail_out = static_cast<uInt>(member.size());
    if (deflate(&stream_, Z_FINISH) != Z_STREAM_END) throw Error("cannot compress with zlib");
    member.resize(stream_.total_out);
  }

 private:
  z_stream stream_{};
};

class ZstdEncoder {
 public:
  ZstdEncoder() {
    if (!context_) throw std::bad_alloc();
  }

  void encode(std::string_view bytes, std::string& member) {
    if (lacks_repeats(bytes)) {
      member = packed(bytes, Search::none);
      return;
    }
    member = packed(bytes, Search::thorough);
    // Nearly empty boards pack in no time, and the simpler search often suits them better.
    constexpr std::size_t high_ratio = 24;
    if (member.size() < bytes.size() / high_ratio) {
      const std::string_view other = packed(bytes, Search::quick);
      if (other.size() < member.size()) member = other;
    }
  }

 private:
  /// How hard to look for repeats. Without any search, bytes only get shorter codes.
  enum class Search { none, quick, thorough };

  /// Judges by a sample. A search does worse on a sample than on the whole, hence the margin.
  bool lacks_repeats(std::string_view bytes) {
    constexpr std::size_t sample_bytes = 16 << 10;
    if (bytes.size() < 4 * sample_bytes) return false;
    const std::string_view sample = bytes.substr(bytes.size() / 2, sample_bytes);
    const std::size_t searched = packed(sample, Search::thorough).size();
    return packed(sample, Search::none).size() < searched - searched / 16;
  }

  /// The result lasts until the next call.
  std::string_view packed(std::string_view bytes, Search search) {
    const auto set = [this](ZSTD_cParameter parameter, int value) {
      ZSTD_CCtx_setParameter(context_.get(), parameter, value);
    };
    ZSTD_CCtx_reset(context_.get(), ZSTD_reset_session_and_parameters);
    set(ZSTD_c_checksumFlag, 1);
    if (search == Search::none) {
      set(ZSTD_c_compressionLevel, -1000);
      set(ZSTD_c_literalCompressionMode, 1);  // Negative levels would leave the bytes as they are.
    } else {
      set(ZSTD_c_strategy, search == Search::quick ? ZSTD_fast : ZSTD_dfast);
      set(ZSTD_c_minMatch, 7);
      set(ZSTD_c_hashLog, 14);
      set(ZSTD_c_chainLog, 13);
    }
    if (const std::size_t bound = ZSTD_compressBound(bytes.size()); room_.size() < bound)
      room_.resize(bound);
    const std::size_t size =
        ZSTD_compress2(context_.get(), room_.data(), room_.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0)
      throw Error(std::string("cannot compress: ") + ZSTD_getErrorName(size));
    return {room_.data(), size};
  }

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::string room_;
};

}  // namespace

void encode_member(Compression compression, std::string_view bytes, std::string& member) {
  if (compression == Compression::gzip) {
    thread_local GzipEncoder encoder;
    encoder.encode(bytes, member);
  } else {
    thread_local ZstdEncoder encoder;
    encoder.encode(bytes, member);
  }
}

}  // namespace minegrid
