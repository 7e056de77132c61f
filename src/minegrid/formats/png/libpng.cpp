#include "minegrid/formats/png/libpng.hpp"

#include <string>

#include "minegrid/error.hpp"

namespace minegrid {

void PngCodec::start(decltype(png_create_read_struct)& create) {
  const auto on_error = [](png_structp png, png_const_charp cause) {
    auto& self = *static_cast<PngCodec*>(png_get_error_ptr(png));
    self.in_callback(png, [&] { self.fail(cause); });
  };
  // libpng's own handler of warnings would print them.
  png_ = create(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
  info_ = png_create_info_struct(png_);
  if (info_ == nullptr) throw Error("libpng would not start");
}

void PngEncoder::begin(Shape shape, Pixels pixels) {
  const png_rw_ptr on_bytes = [](png_structp png, png_bytep bytes, std::size_t size) {
    auto& self = *static_cast<PngEncoder*>(png_get_io_ptr(png));
    self.in_callback(png, [&] { self.write_({reinterpret_cast<const char*>(bytes), size}); });
  };
  const bool is_rgb = pixels == Pixels::rgb;
  start(png_create_write_struct);
  guard([&] {
    png_set_write_fn(png_, this, on_bytes, [](png_structp) {});
    png_set_IHDR(png_, info_, static_cast<png_uint_32>(shape.width),
                 static_cast<png_uint_32>(shape.height), is_rgb ? 8 : 1,
                 is_rgb ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Filters are for photographs. They would hide the exact repeats that these pictures have.
    png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png_, is_rgb ? 4 : 1);
    png_write_info(png_, info_);
    if (!is_rgb) png_set_packswap(png_);
  });
}

void PngEncoder::add_row(const void* row) {
  guard([&] { png_write_row(png_, static_cast<png_const_bytep>(row)); });
}

void PngEncoder::end() {
  guard([&] { png_write_end(png_, info_); });
}

void PngEncoder::fail(const char* cause) const {
  throw Error(std::string("cannot write a PNG: ") + cause);
}

}  // namespace minegrid
