#include "movie.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "world/input_error.hpp"

namespace cruor {
namespace {

/// H.264 in yuv420p is what every browser plays. It needs even sides, and players take an untagged
/// movie's colours in different ways. Some ffmpegs exit with 0 after a failed write, but for
/// -xerror.
std::vector<std::string> ffmpeg_command(const Picture& picture, double rate,
                                        std::initializer_list<std::string> output) {
  std::istringstream words(fmt::format(
      "ffmpeg -nostdin -xerror -loglevel error -f rawvideo -pixel_format rgb24 -video_size {}x{} "
      "-framerate {} -i pipe:0 "
      "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p "
      "-c:v libx264 -preset veryfast -crf 17 "
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv",
      picture.width, picture.height, rate));
  std::vector<std::string> command(std::istream_iterator<std::string>(words), {});
  command.insert(command.end(), output);
  return command;
}

}  // namespace

double playback_rate(double frame_rate) { return frame_rate > 60 ? 30 : std::max(frame_rate, 1.0); }

void require_ffmpeg() {
  const Picture trial{16, 16, std::vector<std::uint8_t>(3 * 16 * 16)};
  try {
    ChildProcess ffmpeg(ffmpeg_command(trial, 1, {"-f", "null", "-"}));
    ffmpeg.send(trial.rgb);
    ffmpeg.finish();
  } catch (const std::runtime_error& error) {
    throw InputError("movie", fmt::format("{}. Install ffmpeg with libx264 (on Debian: apt-get "
                                          "install ffmpeg), or leave it out: --write frames,report",
                                          error.what()));
  }
}

void Movie::add(const Picture& picture) {
  if (!ffmpeg_) {
    // With "file:" before it, no folder's name is taken for an option or a protocol.
    ffmpeg_.emplace(ffmpeg_command(
        picture, rate_, {"-movflags", "+faststart", "-f", "mp4", "file:" + file_.path().string()}));
  }
  ffmpeg_->send(picture.rgb);
}

void Movie::finish(const std::string& name) {
  if (!ffmpeg_) return;
  ffmpeg_->finish();
  folder_.adopt(file_, name);
}

}  // namespace cruor
