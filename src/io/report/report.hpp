#pragma once

#include <string>

#include "io/output/summary.hpp"
#include "io/report/history.hpp"
#include "io/report/key_frames.hpp"
#include "io/scene/scene.hpp"

namespace cruor {

/// All that a report tells of.
struct RunRecord {
  std::string title;
  const Scene& scene;
  const World& world;
  const Outcome& outcome;
  const History& history;
  const KeyFrames& key_frames;
};

/// One page, which needs no other file, no network and no script.
std::string report_html(const RunRecord& run);

}  // namespace cruor
