#pragma once

#include "world/world.hpp"

namespace cruor {

inline constexpr double millilitres_per_m3 = 1e6;

inline double particle_millilitres(const WorldDefinition& definition) {
  return millilitres_per_m3 * definition.spacing * definition.spacing * definition.spacing;
}

struct LedgerEntry {
  const char* name;
  std::uint64_t LedgerRow::*count;
};

/// The ledger, as the output files name and order it.
inline constexpr LedgerEntry ledger_entries[] = {
    {"initial", &LedgerRow::initial}, {"emitted", &LedgerRow::emitted},
    {"present", &LedgerRow::present}, {"suctioned", &LedgerRow::suctioned},
    {"drained", &LedgerRow::drained}, {"escaped", &LedgerRow::escaped}};

}  // namespace cruor
