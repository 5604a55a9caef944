#pragma once

#include <optional>

#include "child_process.hpp"
#include "io/output/output_folder.hpp"
#include "render/picture.hpp"

namespace cruor {

/// How many of a scene's frames its movie shows in a second. Every frame is shown, so a scene that
/// is too fast for a screen plays in slow motion.
double playback_rate(double frame_rate);

/// Throws InputError, with the remedy, unless ffmpeg can encode a trial picture.
void require_ffmpeg();

/// movie.mp4, which ffmpeg encodes as the pictures come.
class Movie {
 public:
  Movie(const OutputFolder& folder, double frame_rate)
      : folder_(folder), rate_(playback_rate(frame_rate)), file_(folder.stream()) {}

  /// Every picture has the size of the first.
  void add(const Picture& picture);

  /// Gives the movie its name, if it has any pictures.
  void finish(const std::string& name);

 private:
  const OutputFolder& folder_;
  double rate_;
  PartialFile file_;
  std::optional<ChildProcess> ffmpeg_;
};

}  // namespace cruor
