#include "io/report/key_frames.hpp"

#include <algorithm>

namespace cruor {
namespace {

constexpr std::size_t most_chosen = 6, most_kept = 32;
constexpr int longest_side = 640;

/// Each pixel is the mean of a square of pixels.
Picture shrunk(const Picture& picture) {
  const int factor = (std::max(picture.width, picture.height) - 1) / longest_side + 1;
  Picture small{(picture.width - 1) / factor + 1, (picture.height - 1) / factor + 1};
  small.rgb.reserve(3 * small.width * small.height);
  for (int top = 0; top < picture.height; top += factor) {
    for (int left = 0; left < picture.width; left += factor) {
      int sums[3] = {}, count = 0;
      for (int y = top; y < std::min(top + factor, picture.height); ++y) {
        for (int x = left; x < std::min(left + factor, picture.width); ++x, ++count) {
          for (int k = 0; k < 3; ++k) sums[k] += picture.rgb[3 * (y * picture.width + x) + k];
        }
      }
      for (const int sum : sums) small.rgb.push_back((sum + count / 2) / count);
    }
  }
  return small;
}

}  // namespace

void KeyFrames::add(double time, const Picture& picture) {
  if (count_ > 0 && (count_ - 1) % stride_ != 0) kept_.pop_back();
  if (kept_.size() == most_kept) {
    for (std::size_t k = 1; k < most_kept / 2; ++k) kept_[k] = std::move(kept_[2 * k]);
    kept_.resize(most_kept / 2);
    stride_ *= 2;
  }
  kept_.push_back({time, shrunk(picture)});
  ++count_;
}

std::vector<KeyFrame> KeyFrames::chosen() const {
  if (kept_.size() <= most_chosen) return kept_;
  std::vector<KeyFrame> frames;
  constexpr std::size_t gaps = most_chosen - 1;
  for (std::size_t k = 0; k <= gaps; ++k) {
    frames.push_back(kept_[(k * (kept_.size() - 1) + gaps / 2) / gaps]);
  }
  return frames;
}

}  // namespace cruor
