#pragma once

#include <span>
#include <string>

#include "world/world.hpp"

namespace cruor {

/// The text of metrics.csv, which grows by a row a frame.
class Metrics {
 public:
  /// Throws InputError if two columns would have the same name.
  explicit Metrics(const WorldDefinition& definition);

  /// Goes on from a table with the same heading.
  void resume(std::string csv) { csv_ = std::move(csv); }

  void add_row(double time, std::span<const LedgerRow> ledger, const Readings& readings);

  const std::string& csv() const { return csv_; }

 private:
  void add_cell(double value);

  double particle_millilitres_;
  std::vector<double> probe_scales_;  ///< from SI to each column's unit
  std::vector<std::size_t> tools_;    ///< those that have a column
  std::size_t first_body_;            ///< of the tools, among the solids
  bool has_tissue_;
  std::string csv_;
};

}  // namespace cruor
