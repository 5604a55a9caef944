#include "io/mesh/vtk_xml.hpp"

#include <zlib.h>

#include <string>

#include "io/mesh/cursor.hpp"
#include "io/mesh/file_limits.hpp"

namespace cruor {
namespace {

/// The bytes of one array. VTK may pad base64 between a header and its data, and nothing marks the
/// end of an appended array, so base64 is decoded only as far as is asked.
class ArrayBytes {
 public:
  ArrayBytes(std::string_view data, bool base64) : cursor_(data), base64_(base64) {}

  std::string take(std::size_t size) {
    if (!base64_) return std::string(cursor_.bytes(size));
    std::string bytes;
    while (bytes.size() < size) {
      const char c = cursor_.bytes(1)[0];
      if (c == '=') bit_count_ = 0;
      if (c == '=' || (c >= '\0' && c <= ' ')) continue;
      bits_ = bits_ << 6 | digit_value(c);
      bit_count_ += 6;
      if (bit_count_ >= 8) bytes += static_cast<char>(bits_ >> (bit_count_ -= 8));
    }
    return bytes;
  }

 private:
  static unsigned digit_value(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    if (c == '+' || c == '/') return c == '+' ? 62 : 63;
    reject("an array is truncated, or is not base64");
  }

  Cursor cursor_;
  bool base64_;
  unsigned bits_ = 0;
  int bit_count_ = 0;
};

void inflate_onto(std::string& bytes, const std::string& block, std::size_t size) {
  constexpr std::size_t best_zlib_ratio = 1032;
  if (size > best_zlib_ratio * block.size()) reject("a block declares more than zlib can pack");
  if (bytes.size() + size > max_file_bytes) {
    reject("an array inflates to over the limit of {} MiB", max_file_bytes >> 20);
  }
  bytes.resize(bytes.size() + size);
  uLongf inflated = size;
  const int status =
      uncompress(reinterpret_cast<Bytef*>(bytes.data() + bytes.size() - size), &inflated,
                 reinterpret_cast<const Bytef*>(block.data()), block.size());
  if (status != Z_OK || inflated != size) reject("a compressed array is corrupt");
}

std::string unpack(ArrayBytes source, pugi::xml_node root, Encoding encoding) {
  const NumberType header_type = number_type(root.attribute("header_type").as_string("UInt32"));
  const auto next_size = [&] {
    return to_count(Cursor(source.take(header_type.bytes), encoding).number(header_type));
  };
  const std::string_view compressor = root.attribute("compressor").value();
  if (compressor.empty()) return source.take(next_size());
  if (compressor != "vtkZLibDataCompressor") {
    reject("the compressor {} is not supported; save with zlib or none", excerpt(compressor));
  }

  const std::size_t blocks = next_size();
  const std::size_t block_size = next_size();
  const std::size_t last_size = next_size();  // 0 if the last block is full
  std::vector<std::size_t> packed_sizes;
  while (packed_sizes.size() < blocks) packed_sizes.push_back(next_size());
  std::string bytes;
  for (std::size_t i = 0; i < blocks; ++i) {
    const bool partial = i + 1 == blocks && last_size != 0;
    inflate_onto(bytes, source.take(packed_sizes[i]), partial ? last_size : block_size);
  }
  return bytes;
}

}  // namespace

XmlVtk::XmlVtk(std::string_view data) {
  // Raw appended data is not XML, so the parser gets the file without it.
  const std::size_t marker = data.find('_', data.find('>', data.find("<AppendedData")));
  std::string xml(data.substr(0, marker));
  if (marker != std::string_view::npos) {
    appended_ = data.substr(marker + 1);
    xml += "</AppendedData></VTKFile>";
  }
  if (const auto result = document_.load_buffer(xml.data(), xml.size()); !result) {
    reject("the XML is truncated or broken at byte {}: {}", result.offset, result.description());
  }
  if (!root()) reject("not a VTK XML file: it has no VTKFile element");
}

std::vector<double> XmlVtk::array(pugi::xml_node node, std::size_t size) const {
  if (size == 0) return {};
  if (!node) reject("a DataArray that the piece's counts call for is missing");
  const NumberType type = number_type(node.attribute("type").value());
  const std::string_view format = node.attribute("format").value();
  if (format == "ascii") return Cursor(node.child_value()).numbers(type, size);

  ArrayBytes source(node.child_value(), true);
  if (format == "appended") {
    Cursor start(appended_);
    const std::size_t offset = start.bytes(Cursor(node.attribute("offset").value()).count()).size();
    const std::string_view coding = root().child("AppendedData").attribute("encoding").value();
    source = ArrayBytes(appended_.substr(offset), coding != "raw");
  } else if (format != "binary") {
    reject("unknown array format {}", excerpt(format));
  }
  const std::string_view order = root().attribute("byte_order").value();
  const Encoding encoding = order == "BigEndian" ? Encoding::big_endian : Encoding::little_endian;
  return Cursor(unpack(source, root(), encoding), encoding).numbers(type, size);
}

std::vector<double> XmlVtk::points(pugi::xml_node piece) const {
  const pugi::xml_attribute count = piece.attribute("NumberOfPoints");
  if (!count) reject("a Piece has no NumberOfPoints");
  const pugi::xml_node node = piece.child("Points").child("DataArray");
  if (node.attribute("NumberOfComponents").as_int(3) != 3) reject("points need 3 components");
  return array(node, 3 * Cursor(count.value()).count());
}

}  // namespace cruor
