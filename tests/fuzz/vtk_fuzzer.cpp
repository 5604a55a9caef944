#include "fuzz/mesh_reading.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cruor;
  const std::string_view text = text_of(data, size);
  const bool is_legacy = text.starts_with('#');
  check_reading(is_legacy ? read_legacy_polydata : read_xml_polydata, text);
  check_reading(is_legacy ? read_legacy_points : read_xml_points, text);
  return 0;
}
