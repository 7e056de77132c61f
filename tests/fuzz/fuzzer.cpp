// libFuzzer's entry point. The build makes one program for each check.

#include <cstddef>
#include <cstdint>

#include "fuzz/check.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  minegrid::test::MINEGRID_CHECK({reinterpret_cast<const char*>(data), size});
  return 0;
}
