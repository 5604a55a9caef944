#pragma once

#include <string>

namespace cruor {

/// What `--write` asks for.
struct WriteList {
  bool particles = false, surface = false, vtk = false;
  bool frames = false, movie = false, report = false;

  bool needs_pictures() const { return frames || movie || report; }
  bool needs_surfaces() const { return surface || needs_pictures(); }
};

/// The words that the list may hold, between commas.
std::string write_list_words();

/// Throws InputError.
WriteList parse_write_list(const std::string& text);

}  // namespace cruor
