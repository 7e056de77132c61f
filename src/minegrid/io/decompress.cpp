#include "minegrid/io/decompress.hpp"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <new>

namespace minegrid {
namespace {

/// Drives a codec over a series of members, and insists that the last one is complete.
class Decompressor : public ByteSource {
 public:
  Decompressor(ByteStream packed, std::string_view codec)
      : ByteSource(packed.source().name()), packed_(std::move(packed)), codec_(codec) {}

  std::size_t read(std::span<char> out) final {
    while (problem_.empty()) {
      const std::string_view in = packed_.peek(1);
      if (between_members_ && in.empty()) return 0;
      if (between_members_ && in.front() == '\0') {  // Block devices and tar pad with zeros.
        packed_.skip(std::min(in.find_first_not_of('\0'), in.size()));
        continue;
      }
      const Step step = decode(in, out);
      packed_.skip(step.consumed);
      between_members_ = step.member_ended;
      problem_ = step.problem;
      // What came before a fault is delivered first, so that the boards in it count.
      if (step.produced > 0) return step.produced;
      if (in.empty() && !between_members_ && problem_.empty()) problem_ = "is cut short";
    }
    packed_.fail(Place::byte(packed_.offset()), fmt::format("the {} data {}", codec_, problem_));
  }

  void verify_rest() final {
    std::array<char, 16 << 10> unwanted;
    while (read(unwanted) > 0) {
    }
  }

 protected:
  struct Step {
    std::size_t consumed = 0;
    std::size_t produced = 0;
    bool member_ended = false;
    std::string problem;
  };

  static std::string corrupt(const char* detail) { return fmt::format("is corrupt ({})", detail); }

 private:
  virtual Step decode(std::string_view in, std::span<char> out) = 0;

  ByteStream packed_;
  std::string_view codec_;
  bool between_members_ = false;
  std::string problem_;
};

class Gzip final : public Decompressor {
 public:
  explicit Gzip(ByteStream packed) : Decompressor(std::move(packed), "gzip") {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&state_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&state_); }

 private:
  Step decode(std::string_view in, std::span<char> out) override {
    constexpr std::size_t most_bytes = 1 << 30;  // zlib counts in 32 bits.
    const auto in_bytes = static_cast<uInt>(std::min(in.size(), most_bytes));
    const auto out_bytes = static_cast<uInt>(std::min(out.size(), most_bytes));
    state_.next_in = reinterpret_cast<const Bytef*>(in.data());
    state_.avail_in = in_bytes;
    state_.next_out = reinterpret_cast<Bytef*>(out.data());
    state_.avail_out = out_bytes;
    const int status = inflate(&state_, Z_NO_FLUSH);

    Step step{in_bytes - state_.avail_in, out_bytes - state_.avail_out, status == Z_STREAM_END};
    if (step.member_ended) {
      inflateReset(&state_);
    } else if (status != Z_OK && status != Z_BUF_ERROR) {
      step.problem = corrupt(state_.msg != nullptr ? state_.msg : zError(status));
    }
    return step;
  }

  z_stream state_{};
};

class Zstd final : public Decompressor {
 public:
  explicit Zstd(ByteStream packed) : Decompressor(std::move(packed), "zstd") {
    if (state_ == nullptr) throw std::bad_alloc();
  }
  ~Zstd() override { ZSTD_freeDCtx(state_); }

 private:
  Step decode(std::string_view in, std::span<char> out) override {
    ZSTD_inBuffer input{in.data(), in.size(), 0};
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    const std::size_t status = ZSTD_decompressStream(state_, &output, &input);

    Step step{input.pos, output.pos, status == 0};
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge) {
      step.problem = "needs a window over the limit of 128 MiB; pipe it through zstd -d --long=31";
    } else if (ZSTD_isError(status) != 0) {
      step.problem = corrupt(ZSTD_getErrorName(status));
    }
    return step;
  }

  ZSTD_DCtx* state_ = ZSTD_createDCtx();
};

bool is_zstd(std::string_view head) {
  // pzstd starts with a skippable frame.
  const bool skippable = head.size() >= 4 && head[0] >> 4 == 5 && head.substr(1, 3) == "*M\x18";
  return skippable || head.starts_with("\x28\xb5\x2f\xfd");
}

}  // namespace

ByteStream decompressed(ByteStream stream) {
  const std::string_view head = stream.peek(4);
  if (head.starts_with("\x1f\x8b\x08"))
    return ByteStream(std::make_unique<Gzip>(std::move(stream)));
  if (is_zstd(head)) return ByteStream(std::make_unique<Zstd>(std::move(stream)));
  return stream;
}

}  // namespace minegrid
