#include "geometry/sheet.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "geometry/pieces.hpp"

namespace cruor {
namespace {

float half_area(const Bounds<float>& box) {
  const Vec3f size = box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Partitions triangles where the surface-area heuristic is least, and returns the second half.
/// Returns `first` if their centres cannot be told apart.
int* split_by_area(int* first, int* end, const std::vector<Bounds<float>>& boxes) {
  constexpr int bins = 12;
  Bounds<float> centers;
  for (const int* k = first; k != end; ++k) centers.include(boxes[*k].center());
  const Vec3f size = centers.size();
  const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
  if (size[axis] <= 0) return first;
  const auto bin_of = [&](int k) {
    const float share = (boxes[k].center()[axis] - centers.low[axis]) / size[axis];
    return min(static_cast<int>(bins * share), bins - 1);
  };

  std::array<Bounds<float>, bins> held;
  std::array<float, bins> count{}, cost{};
  for (const int* k = first; k != end; ++k) {
    held[bin_of(*k)].include(boxes[*k]);
    count[bin_of(*k)] += 1;
  }
  Bounds<float> below, above;
  float count_below = 0, count_above = 0;
  for (int bin = 1; bin < bins; ++bin) {
    below.include(held[bin - 1]);
    above.include(held[bins - bin]);
    cost[bin] += (count_below += count[bin - 1]) * half_area(below);
    cost[bins - bin] += (count_above += count[bins - bin]) * half_area(above);
  }
  const auto best = std::min_element(cost.begin() + 1, cost.end()) - cost.begin();
  return std::partition(first, end, [&](int k) { return bin_of(k) < best; });
}

/// Which side of the edge the x axis passes, never zero, and opposite for the edge run backwards.
bool passes_left(Vec3d from, Vec3d to) {
  const double side = from.y * to.z - from.z * to.y;
  if (side != 0) return side > 0;
  return from.z != to.z ? from.z > to.z : from.y < to.y;
}

/// Whether the ray from `point` along +x crosses the triangle. A shared edge counts exactly once.
bool crosses_ray(const Triangle& triangle, Vec3f point) {
  const auto relative = [&](Vec3f corner) { return cast<double>(corner) - cast<double>(point); };
  const Vec3d a = relative(triangle.a), b = relative(triangle.b), c = relative(triangle.c);
  const bool left = passes_left(a, b);
  if (passes_left(b, c) != left || passes_left(c, a) != left) return false;
  const double volume = dot(a, cross(b, c));
  return left ? volume > 0 : volume < 0;
}

}  // namespace

Sheet::Sheet(const TriangleMesh& mesh, Vec3d origin) {
  std::vector<Triangle> unordered;
  std::vector<Bounds<float>> boxes;
  for (const auto& corners : mesh.triangles) {
    const auto corner = [&](int k) { return cast<float>(mesh.vertices[corners[k]] - origin); };
    const Vec3f a = corner(0), b = corner(1), c = corner(2);
    const Vec3d normal = cross(cast<double>(b) - cast<double>(a), cast<double>(c) - cast<double>(a));
    unordered.push_back({a, b, c, cast<float>(unit_or(normal, {}))});
    boxes.push_back({min(a, min(b, c)), max(a, max(b, c))});
  }
  std::vector<int> order(unordered.size());
  std::iota(order.begin(), order.end(), 0);
  nodes_.emplace_back();
  build(0, 0, static_cast<int>(order.size()), 0, order, boxes);

  Pieces pieces = find_pieces(mesh);
  for (const int k : order) {
    triangles_.push_back(unordered[k]);
    piece_of_.push_back(pieces.of_triangle[k]);
  }
  sense_ = std::move(pieces.sense);
  encloses_ = std::ranges::any_of(sense_, [](int sense) { return sense != 0; });
}

void Sheet::build(int node, int first, int end, int depth, std::vector<int>& order,
                  const std::vector<Bounds<float>>& boxes) {
  constexpr int leaf_size = 2;
  for (int k = first; k < end; ++k) nodes_[node].box.include(boxes[order[k]]);
  if (end - first <= leaf_size || depth == Bvh::deepest - 1) {
    nodes_[node].first = first;
    nodes_[node].count = end - first;
    return;
  }
  int middle = static_cast<int>(split_by_area(&order[first], order.data() + end, boxes) - order.data());
  if (middle == first) middle = (first + end) / 2;
  const int children = nodes_[node].first = static_cast<int>(nodes_.size());
  nodes_.resize(nodes_.size() + 2);
  build(children, first, middle, depth + 1, order, boxes);
  build(children + 1, middle, end, depth + 1, order, boxes);
}

bool Sheet::contains(Vec3f point) const {
  if (!encloses_) return false;
  std::vector<int> odd;  // the pieces that the ray has crossed an odd number of times
  bvh().search(
      1,
      [&](Bounds<float> box) {
        box.low.x = -huge;
        return box.contains(point) ? 0.0F : 1.0F;
      },
      [&](const Triangle& triangle) {
        const int piece = piece_of_[&triangle - triangles_.data()];
        if (crosses_ray(triangle, point) && std::erase(odd, piece) == 0) odd.push_back(piece);
      });
  int winding = 0;
  for (const int piece : odd) winding += sense_[piece];
  return winding != 0;
}

const Triangle& Sheet::nearest_triangle(Vec3f point) const {
  const Triangle* nearest = triangles_.data();
  float least = huge;
  bvh().search(
      least, [&](const Bounds<float>& box) { return box.distance_squared(point); },
      [&](const Triangle& triangle) {
        const float distance_squared = length_squared(triangle.offset_to(point));
        if (distance_squared >= least) return;
        least = distance_squared;
        nearest = &triangle;
      });
  return *nearest;
}

}  // namespace cruor
