#include "geometry/pieces.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace cruor {
namespace {

struct Edge {
  int low, high, triangle;
  int direction;  ///< 1 if the triangle runs along it from low to high, otherwise -1
};

std::vector<Edge> sorted_edges(const TriangleMesh& mesh) {
  const std::vector<int> welded = weld(mesh);
  std::vector<Edge> edges;
  edges.reserve(3 * mesh.triangles.size());
  for (int triangle = 0; triangle < std::ssize(mesh.triangles); ++triangle) {
    for (int k = 0; k < 3; ++k) {
      const int from = welded[mesh.triangles[triangle][k]];
      const int to = welded[mesh.triangles[triangle][(k + 1) % 3]];
      if (from != to) edges.push_back({min(from, to), max(from, to), triangle, from < to ? 1 : -1});
    }
  }
  std::ranges::sort(edges, {}, [](const Edge& edge) { return std::pair(edge.low, edge.high); });
  return edges;
}

}  // namespace

std::vector<int> weld(const TriangleMesh& mesh) {
  Bounds<double> bounds;
  for (const Vec3d& vertex : mesh.vertices) bounds.include(vertex);
  const double scale = 1e6 / max(largest(bounds.size()), 1e-30);
  std::vector<std::pair<std::int64_t, int>> places;
  places.reserve(mesh.vertices.size());
  for (const Vec3d& vertex : mesh.vertices) {
    std::int64_t place = 0;
    for (int axis = 0; axis < 3; ++axis) {
      place = place << 21 | std::llround(scale * (vertex[axis] - bounds.low[axis]));
    }
    places.emplace_back(place, static_cast<int>(places.size()));
  }
  std::ranges::sort(places);
  std::vector<int> welded(places.size());
  for (std::size_t k = 0; k < places.size(); ++k) {
    const bool repeat = k > 0 && places[k].first == places[k - 1].first;
    welded[places[k].second] = repeat ? welded[places[k - 1].second] : places[k].second;
  }
  return welded;
}

Pieces find_pieces(const TriangleMesh& mesh) {
  const int count = static_cast<int>(mesh.triangles.size());
  std::vector<int> parent(count);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](int k) {
    while (parent[k] != k) k = parent[k] = parent[parent[k]];
    return k;
  };

  std::vector<int> on_rim, on_flip;
  const std::vector<Edge> edges = sorted_edges(mesh);
  for (auto first = edges.begin(), end = first; first != edges.end(); first = end) {
    int turn = 0;
    for (; end != edges.end() && end->low == first->low && end->high == first->high; ++end) {
      parent[root(end->triangle)] = root(first->triangle);
      turn += end->direction;
    }
    if ((end - first) % 2 != 0) on_rim.push_back(first->triangle);
    if (turn != 0) on_flip.push_back(first->triangle);
  }

  Pieces pieces{std::vector<int>(count), std::vector<int>(count)};
  std::vector<double> volume(count);
  for (int k = 0; k < count; ++k) {
    const int piece = pieces.of_triangle[k] = root(k);
    const auto corner = [&](int c) {
      return mesh.vertices[mesh.triangles[k][c]] - mesh.vertices[mesh.triangles[piece][0]];
    };
    volume[piece] += dot(corner(0), cross(corner(1), corner(2)));
  }
  for (int k = 0; k < count; ++k) pieces.sense[k] = (volume[k] > 0) - (volume[k] < 0);
  for (const int triangle : on_flip) pieces.sense[root(triangle)] = 1;
  for (const int triangle : on_rim) pieces.sense[root(triangle)] = 0;
  return pieces;
}

}  // namespace cruor
