#pragma once

#include <cstdint>
#include <vector>

namespace cruor {

/// What one camera sees. Rows run from the top.
struct Picture {
  int width = 0, height = 0;
  std::vector<std::uint8_t> rgb;  ///< sRGB, three bytes a pixel

  // These are empty unless the camera asks for them.
  std::vector<float> depth;  ///< m along the camera's axis; 0 where there is nothing
  /// 0 for nothing, then 1 + a solid's index, then the solids' count + 1 + a material's index.
  std::vector<std::uint16_t> mask;
};

}  // namespace cruor
