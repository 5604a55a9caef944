#pragma once

#include <cstddef>
#include <vector>

#include "render/picture.hpp"

namespace cruor {

struct KeyFrame {
  double time = 0;
  Picture picture;
};

/// Small copies of a few pictures, spread over a run however long it turns out to be.
class KeyFrames {
 public:
  void add(double time, const Picture& picture);

  /// Up to six, from the first picture to the last.
  std::vector<KeyFrame> chosen() const;

 private:
  std::vector<KeyFrame> kept_;  ///< every `stride_`th picture, and then the latest
  std::size_t stride_ = 1;
  std::size_t count_ = 0;
};

}  // namespace cruor
