#pragma once

#include <string>

#include "render/picture.hpp"

namespace cruor {

/// The colours, as an 8-bit sRGB PNG.
std::string colour_png(const Picture& picture);

/// The mask, as a 16-bit grey PNG.
std::string mask_png(const Picture& picture);

/// The depths, as a portable float map.
std::string depth_pfm(const Picture& picture);

}  // namespace cruor
