#include "world/blockages.hpp"

#include <fmt/core.h>

#include "world/check.hpp"

namespace cruor {
namespace {

const char* reason_for(Blocked cause) {
  if (cause == Blocked::covered) return "a solid covers its opening";
  if (cause == Blocked::pressed) return "an instrument presses on it";
  return "the liquid over it has nowhere to go";
}

}  // namespace

Blockages::Blockages(const Layout& layout, const Simulation& simulation,
                     std::function<void(const std::string&)> warn)
    : layout_(layout),
      simulation_(simulation),
      warn_(std::move(warn)),
      told_(layout.definition.sources.size()) {}

void Blockages::keep_up() {
  if (!warn_ || told_.empty()) return;
  for (std::size_t k = 0; const Blockage& blockage : readings()) {
    const SourceDefinition& source = layout_.definition.sources[k];
    // Less than a particle would not have been seen anyway.
    if (!told_[k] && blockage.now != Blocked::no &&
        blockage.withheld >= layout_.particle_volume()) {
      told_[k] = true;
      warn_(fmt::format("the source {} is blocked at {:.3g} s: {}", in_quotes(source.name),
                        simulation_.control().time, reason_for(blockage.now)));
    }
    ++k;
  }
}

std::vector<Blockage> Blockages::readings() const {
  std::vector<Blockage> blockages;
  for (const Source& source : simulation_.copy_of(simulation_.state().sources)) {
    Blockage& own = blockages.emplace_back(source.blockage);
    // What a start has put off cannot follow while the source is blocked.
    own.withheld += own.now == Blocked::no ? 0 : source.owed;
    own.withheld *= layout_.particle_volume();
  }
  return blockages;
}

}  // namespace cruor
