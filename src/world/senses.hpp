#pragma once

#include <memory>
#include <vector>

#include "surgery/haptics.hpp"
#include "world/organs.hpp"

namespace cruor {

/// What a solid has been given by the liquid between two readings of the totals, in N s and N m s.
Wrench impulse_between(const Layout& layout, const Totals& slots, int solid,
                       const std::vector<std::uint64_t>& before,
                       const std::vector<std::uint64_t>& after);

/// Keeps the force models of haptic channels up to date.
class Senses {
 public:
  /// All three must outlive it.
  Senses(const Layout& layout, Simulation& simulation, const Organs& organs)
      : layout_(layout), simulation_(simulation), organs_(organs) {}

  std::shared_ptr<Haptics> open(int solid, const HapticOptions& options);

  /// Takes the channels of the solids that it has too. The others feel nothing from now on.
  void take_over(const Senses& earlier);

  /// Call it after steps have been taken.
  void keep_up();

 private:
  struct Channel {
    int solid;
    std::weak_ptr<Haptics> haptics;
    ForceModel model;
  };

  void add(const Channel& channel);

  const Layout& layout_;
  Simulation& simulation_;
  const Organs& organs_;
  std::vector<Channel> channels_;
  std::vector<std::uint64_t> totals_;
  double time_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace cruor
