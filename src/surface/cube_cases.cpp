// The surface's trace on a face depends on that face's corners alone, so two cubes always agree on
// it, and there are no holes. The traces join into loops, and each loop is filled with triangles.

#include "surface/cube_cases.hpp"

#include <array>
#include <bit>
#include <span>
#include <utility>

namespace cruor {
namespace {

constexpr int edge_names = 24;

int edge_between(int a, int b) {
  return 3 * min(a, b) + std::countr_zero(static_cast<unsigned>(a ^ b));
}

Vec3f middle_of(int edge) {
  Vec3f middle = cast<float>(corner_offset(edge / 3));
  middle[edge % 3] = 0.5F;
  return middle;
}

/// For each edge that the surface crosses, the next one along its loop, and otherwise -1.
std::array<int, edge_names> trace(unsigned choice) {
  std::array<int, edge_names> next{};
  next.fill(-1);
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2, base = face % 2 << axis;
    int u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
    if (base == 0) std::swap(u, v);
    const std::array ring{base, base | u, base | u | v, base | v};  // anticlockwise from outside
    const auto inside = [&](int k) { return (choice >> ring[k % 4] & 1U) != 0; };
    const auto edge = [&](int k) { return edge_between(ring[k % 4], ring[(k + 1) % 4]); };
    // Each run of dry corners is cut off by itself, so wet ones across a diagonal stay joined.
    for (int leaves = 0; leaves < 4; ++leaves) {
      if (!inside(leaves) || inside(leaves + 1)) continue;
      int enters = leaves + 1;
      while (!inside(enters + 1)) ++enters;
      next[edge(enters)] = edge(leaves);
    }
  }
  return next;
}

struct Filling {
  float cost = 0;
  std::vector<int> corners;
};

/// A diagonal that lay in a face could be drawn by the cube beyond it too, and then four triangles
/// would share it.
float diagonal_cost(int a, int b) {
  const Vec3f from = middle_of(a), to = middle_of(b);
  for (int axis = 0; axis < 3; ++axis) {
    if (from[axis] == to[axis] && from[axis] != 0.5F) return huge;
  }
  return length(to - from);
}

/// The triangles with the shortest diagonals.
Filling fill(std::span<const int> loop) {
  if (loop.size() < 3) return {};
  Filling best{.cost = 100 * huge};
  for (std::size_t apex = 1; apex + 1 < loop.size(); ++apex) {
    Filling tried{0, {loop.front(), loop[apex], loop.back()}};
    for (const std::span<const int> part : {loop.first(apex + 1), loop.subspan(apex)}) {
      const Filling filled = fill(part);
      tried.cost += filled.cost + (part.size() > 2 ? diagonal_cost(part.front(), part.back()) : 0);
      tried.corners.insert(tried.corners.end(), filled.corners.begin(), filled.corners.end());
    }
    if (tried.cost < best.cost) best = tried;
  }
  return best;
}

CubeCase case_for(unsigned choice) {
  std::array<int, edge_names> next = trace(choice);
  CubeCase cube{};
  int corners = 0;
  for (int start = 0; start < edge_names; ++start) {
    std::vector<int> loop;
    for (int edge = start; next[edge] >= 0; edge = std::exchange(next[edge], -1))
      loop.push_back(edge);
    for (const int edge : fill(loop).corners)
      cube.edge[corners++] = static_cast<std::uint8_t>(edge);
  }
  cube.count = static_cast<std::uint8_t>(corners / 3);
  return cube;
}

}  // namespace

std::vector<CubeCase> make_cube_cases() {
  std::vector<CubeCase> cases(256);
  for (unsigned choice = 0; choice < cases.size(); ++choice) cases[choice] = case_for(choice);
  return cases;
}

}  // namespace cruor
