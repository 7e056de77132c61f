// libpng reports a failure by longjmp, which must not pass a C++ destructor, and an exception must
// not pass libpng. So the callbacks keep their failure, and it is thrown once the jump has landed.
#include "minegrid/render/png_writer.hpp"

#include <png.h>

#include <csetjmp>
#include <exception>
#include <string>
#include <vector>

#include "minegrid/error.hpp"

namespace minegrid {
namespace {

class Encoder {
 public:
  explicit Encoder(const WriteBytes& write)
      : write_(write),
        png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  Encoder(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png_, &info_); }

  void begin(Shape pixels) {
    if (info_ == nullptr) throw Error("cannot write a PNG: libpng would not start");
    guard([&] {
      png_set_write_fn(png_, this, on_bytes, [](png_structp) {});
      png_set_IHDR(png_, info_, static_cast<png_uint_32>(pixels.width),
                   static_cast<png_uint_32>(pixels.height), 8, PNG_COLOR_TYPE_RGB,
                   PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
      // Filters are for photographs. They would hide the exact repeats that these pictures have.
      png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
      png_set_compression_level(png_, 4);
      png_write_info(png_, info_);
    });
  }

  void add_row(std::span<const Colour> row) {
    guard([&] { png_write_row(png_, reinterpret_cast<png_const_bytep>(row.data())); });
  }

  void end() {
    guard([&] { png_write_end(png_, info_); });
  }

 private:
  /// `calls` may hold nothing that has a destructor.
  template <class Calls>
  void guard(Calls calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) std::rethrow_exception(failure_);
    calls();
  }

  /// Returns whether all has gone well so far.
  template <class Step>
  bool keep_failure(Step step) {
    try {
      if (!failure_) step();
    } catch (...) {
      failure_ = std::current_exception();
    }
    return !failure_;
  }

  static void on_bytes(png_structp png, png_bytep bytes, std::size_t size) {
    auto& self = *static_cast<Encoder*>(png_get_io_ptr(png));
    const std::string_view chunk(reinterpret_cast<const char*>(bytes), size);
    if (!self.keep_failure([&] { self.write_(chunk); })) png_longjmp(png, 1);
  }

  static void on_error(png_structp png, png_const_charp cause) {
    static_cast<Encoder*>(png_get_error_ptr(png))->keep_failure([cause] {
      throw Error(std::string("cannot write a PNG: ") + cause);
    });
    png_longjmp(png, 1);
  }

  /// libpng's own handler would print.
  static void on_warning(png_structp /*png*/, png_const_charp /*cause*/) {}

  const WriteBytes& write_;
  std::exception_ptr failure_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

void write_png(Shape pixels, const PaintRow& paint, const WriteBytes& write) {
  Encoder encoder(write);
  encoder.begin(pixels);
  std::vector<Colour> row(pixels.width);
  for (std::uint64_t y = 0; y < pixels.height; ++y) {
    paint(y, row);
    encoder.add_row(row);
  }
  encoder.end();
}

}  // namespace minegrid
