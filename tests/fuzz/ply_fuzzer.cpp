#include "fuzz/mesh_reading.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cruor;
  check_reading(read_ply, text_of(data, size));
  return 0;
}
