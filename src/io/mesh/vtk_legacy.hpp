#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/mesh/cursor.hpp"

namespace cruor {

/// Cell i has the corners from ends[i - 1] up to ends[i]. Nothing here is checked yet.
struct VtkCells {
  std::vector<double> ends;
  std::vector<double> corners;
};

/// The sections of a legacy VTK file, text or binary, for any kind of data set.
class LegacyVtk {
 public:
  explicit LegacyVtk(std::string_view data);

  const std::string& dataset() const { return dataset_; }  ///< in lower case

  /// The next keyword in lower case, passing over FIELD and METADATA blocks. Empty at the end.
  std::string next_section();

  std::vector<double> points();  ///< the rest of a POINTS section
  VtkCells cells();              ///< the rest of a POLYGONS, LINES or similar section

 private:
  std::vector<double> array(std::string_view type, std::size_t size);
  void skip_field();
  void skip_metadata(std::size_t components);
  void skip_string();

  Cursor cursor_;
  std::string dataset_;
};

}  // namespace cruor
