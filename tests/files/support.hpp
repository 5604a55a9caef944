#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include "geometry/shape.hpp"
#include "world/input_error.hpp"

namespace cruor {

/// A test with an empty folder of its own.
class FileTest : public testing::Test {
 protected:
  FileTest() { std::filesystem::create_directory(folder_); }
  ~FileTest() override { std::filesystem::remove_all(folder_); }

  std::filesystem::path save(const std::string& name, const std::string& contents) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << contents;
    return folder_ / name;
  }

  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("cruor" + std::to_string(std::random_device{}()));
};

inline auto refuses(const std::string& place, const std::string& cause) {
  return testing::Throws<InputError>(
      testing::AllOf(testing::Property(&InputError::place, testing::EndsWith(place)),
                     testing::Property(&InputError::cause, testing::HasSubstr(cause))));
}

template <class T>
std::string binary(std::initializer_list<T> values, bool big_endian = false) {
  std::string bytes;
  for (const T& value : values) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    if (big_endian) std::reverse(bytes.end() - sizeof value, bytes.end());
  }
  return bytes;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

inline double area_of(const TriangleMesh& mesh) {
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const auto& at = mesh.vertices;
    area += length(cross(at[b] - at[a], at[c] - at[a])) / 2;
  }
  return area;
}

inline void expect_bounds(const TriangleMesh& mesh, Vec3d low, Vec3d high) {
  const Bounds<double> bounds = bounds_of(Mesh{std::make_shared<TriangleMesh>(mesh)});
  EXPECT_LT(length(bounds.low - low) + length(bounds.high - high), 1e-4 * length(high - low));
}

}  // namespace cruor
