#include "io/mesh/vtk_xml.hpp"

#include <zlib.h>

#include "io/mesh/file_limits.hpp"

namespace cruor {
namespace {

void inflate_onto(std::string& bytes, const std::string& block, std::size_t size) {
  constexpr std::size_t best_zlib_ratio = 1032;
  if (size > best_zlib_ratio * block.size()) reject("a block declares more than zlib can pack");
  bytes.resize(bytes.size() + size);
  uLongf inflated = size;
  const int status =
      uncompress(reinterpret_cast<Bytef*>(bytes.data() + bytes.size() - size), &inflated,
                 reinterpret_cast<const Bytef*>(block.data()), block.size());
  if (status != Z_OK || inflated != size) reject("a compressed array is corrupt");
}

}  // namespace

/// The bytes of one array. VTK may pad base64 between a header and its data, and nothing marks the
/// end of an appended array, so base64 is decoded only as far as is asked.
class XmlVtk::ArrayBytes {
 public:
  ArrayBytes(std::string_view data, bool base64) : cursor_(data), base64_(base64) {}

  std::size_t bytes_left() const { return cursor_.bytes_left(); }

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
  root_ = document_.child("VTKFile");
  if (!root_) reject("not a VTK XML file: it has no VTKFile element");
  // Each of these is a search, which every array would repeat.
  const std::string_view order = root_.attribute("byte_order").value();
  if (order == "BigEndian") encoding_ = Encoding::big_endian;
  header_type_ = root_.attribute("header_type").as_string("UInt32");
  compressor_ = root_.attribute("compressor").value();
  const std::string_view coding = root_.child("AppendedData").attribute("encoding").value();
  is_appended_raw_ = coding == "raw";
}

std::vector<double> XmlVtk::array(pugi::xml_node node, std::size_t size) {
  if (size == 0) return {};
  if (!node) reject("a DataArray that the piece's counts call for is missing");
  try {
    return decode(node, size);
  } catch (const InputError& error) {
    reject("the DataArray at byte {}: {}", node.offset_debug(), error.cause());
  }
}

std::vector<double> XmlVtk::decode(pugi::xml_node node, std::size_t size) {
  const NumberType type = number_type(node.attribute("type").value());
  const std::string_view format = node.attribute("format").value();
  if (format == "ascii") return Cursor(node.child_value()).numbers(type, size);

  std::string bytes;
  if (format == "binary") {
    ArrayBytes source(node.child_value(), true);
    bytes = unpack(source);
  } else if (format == "appended") {
    Cursor start(appended_);
    const std::size_t offset = start.bytes(Cursor(node.attribute("offset").value()).count()).size();
    ArrayBytes source(appended_.substr(offset), !is_appended_raw_);
    bytes = unpack(source);
    // Pieces that all point to one array would take time and memory as the square of the file.
    appended_read_ += start.bytes_left() - source.bytes_left();
    if (appended_read_ > appended_.size()) reject("its appended data overlaps another array's");
  } else {
    reject("unknown array format {}", excerpt(format));
  }
  return Cursor(bytes, encoding_).numbers(type, size);
}

std::string XmlVtk::unpack(ArrayBytes& source) {
  const NumberType header_type = number_type(header_type_);
  const auto next_size = [&] {
    return to_count(Cursor(source.take(header_type.bytes), encoding_).number(header_type));
  };
  if (compressor_.empty()) return source.take(next_size());
  if (compressor_ != "vtkZLibDataCompressor") {
    reject("the compressor {} is not supported; save with zlib or none", excerpt(compressor_));
  }

  const std::size_t blocks = next_size();
  const std::size_t block_size = next_size();
  const std::size_t last_size = next_size();  // 0 if the last block is full
  const auto size_of = [&](std::size_t i) {
    return i + 1 == blocks && last_size != 0 ? last_size : block_size;
  };
  std::vector<std::uint32_t> packed_sizes;
  for (std::size_t i = 0; i < blocks; ++i) {
    packed_sizes.push_back(static_cast<std::uint32_t>(next_size()));
    if ((inflated_ += size_of(i)) > max_inflated_bytes) {
      reject("the arrays inflate to over the limit of {} MiB", max_inflated_bytes >> 20);
    }
  }
  std::string bytes;
  for (std::size_t i = 0; i < blocks; ++i) {
    inflate_onto(bytes, source.take(packed_sizes[i]), size_of(i));
  }
  return bytes;
}

std::vector<double> XmlVtk::points(pugi::xml_node piece) {
  const pugi::xml_attribute count = piece.attribute("NumberOfPoints");
  if (!count) reject("a Piece has no NumberOfPoints");
  const pugi::xml_node node = piece.child("Points").child("DataArray");
  if (node.attribute("NumberOfComponents").as_int(3) != 3) reject("points need 3 components");
  return array(node, 3 * Cursor(count.value()).count());
}

}  // namespace cruor
