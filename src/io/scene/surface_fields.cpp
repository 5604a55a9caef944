#include "io/scene/fields.hpp"
#include "world/check.hpp"

namespace cruor::codec {
namespace {

Codec<double> cube_size() {
  return stored_as<double>(
      quantity(kinds::number),
      [](double size, const Input& input) {
        check_range(input.path, size,
                    {SurfaceOptions::least_cube, SurfaceOptions::most_cube, "spacings"});
        return size;
      },
      [](double size, const Output&) { return size; });
}

Codec<int> subdivision() {
  return stored_as<int>(
      whole_number(),
      [](std::uint64_t parts, const Input& input) {
        check_range(input.path, static_cast<double>(parts), {1, SurfaceOptions::most_subdivision});
        return static_cast<int>(parts);
      },
      [](int parts, const Output&) { return static_cast<std::uint64_t>(parts); });
}

}  // namespace

Codec<SurfaceOptions> surface() {
  using D = SurfaceOptions;
  return object<D>({
      field("cube_size", &D::cube_size, cube_size(),
            "The side of a marching cube, as a share of the spacing."),
      field("kernels", &D::anisotropic, choice<bool>({"isotropic", "anisotropic"}),
            "Isotropic kernels are quicker, but give a bumpier surface."),
      field("subdivision", &D::subdivision, subdivision(),
            "PN triangles cut each edge into this many parts."),
  });
}

}  // namespace cruor::codec
