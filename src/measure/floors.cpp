#include "measure/floors.hpp"

#include <array>

#include "backend/arena.hpp"
#include "measure/pass_times.hpp"
#include "physics/find_walls.hpp"
#include "physics/move.hpp"
#include "physics/pressure.hpp"
#include "physics/sorting.hpp"

namespace cruor {

double bytes_moved(std::string_view pass) {
  constexpr double record = sizeof(Record), key = sizeof(CellKey), word = 4, list = 31 * word;
  constexpr double lasting = 2 * record + 3 * word + 1;
  constexpr std::array<std::pair<std::string_view, double>, 10> table{{
      {ComputeKeys::name, record + 1 + key},
      {"sort", 2 * key + word},
      {GatherSorted::name, 2 * lasting + 2 * word},
      {ListNeighbours::name, record + key + list},
      {FindWalls::name, 4 * record + 3 * word},
      {AddForces<Stage::positions>::name, list + 8 * record + 3 * word},
      {CorrectPressure<Stage::positions>::name, list + 6 * record + 4 * word},
      {ApplyPressure<Stage::positions>::name, list + 5 * record + 2 * word},
      {SwapPressures::name, 2 * record + 2 * word},
      {Move::name, 4 * record + 5 * word + lasting},
  }};
  const auto found = std::ranges::find(table, pass, &std::pair<std::string_view, double>::first);
  return found == table.end() ? 0 : found->second;
}

double memory_bandwidth(const Execution& execution) {
  constexpr std::size_t bytes = std::size_t{256} << 20U;
  const std::unique_ptr<Backend> backend = make_backend(execution);
  Arena memory(*backend);
  char* first = memory.make<char>(bytes);
  char* second = memory.make<char>(bytes);
  double least = huge;
  for (int round = 0; round < 5; ++round) {
    std::swap(first, second);
    least = min(least, seconds_for([&] { backend->copy(second, first, bytes); }));
  }
  return 2 * bytes / least;
}

}  // namespace cruor
