#include "io/output/picture_files.hpp"

#include <fmt/core.h>
#include <png.h>

#include <stdexcept>

#include "io/output/raw_bytes.hpp"

namespace cruor {
namespace {

/// The fast setting takes a sixth of the time, for a file that is a third larger.
std::string png(const Picture& picture, png_uint_32 format, const void* pixels) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.width),
                  .height = static_cast<png_uint_32>(picture.height),
                  .format = format,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels, 0, nullptr) == 0) {
    throw std::runtime_error(fmt::format("cannot make a PNG: {}", +image.message));
  }
  file.resize(size);
  return file;
}

}  // namespace

std::string colour_png(const Picture& picture) {
  return png(picture, PNG_FORMAT_RGB, picture.rgb.data());
}

std::string mask_png(const Picture& picture) {
  return png(picture, PNG_FORMAT_LINEAR_Y, picture.mask.data());
}

std::string depth_pfm(const Picture& picture) {
  // The negative scale says little-endian, and the rows run from the bottom.
  std::string file = fmt::format("Pf\n{} {}\n-1.0\n", picture.width, picture.height);
  for (int row = picture.height - 1; row >= 0; --row) {
    for (int x = 0; x < picture.width; ++x)
      append_raw(file, picture.depth[row * picture.width + x]);
  }
  return file;
}

}  // namespace cruor
