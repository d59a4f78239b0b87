#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bound/problem.h"
#include "lp/program.h"
#include "model/truth_table.h"

namespace fb {

// The cross-tabulation of all of a schema's attributes, with its cells numbered.
class FullTable {
 public:
  explicit FullTable(const Schema& schema);

  // A double, as it may be astronomical. The calls below are for tables that can be listed.
  [[nodiscard]] double size() const { return grid_.size(); }
  // Appends the cells where the formula holds, in rising order.
  void find_cells(const Formula& formula, std::vector<std::uint32_t>& cells);
  // With a column for each cell. Nothing if it would have more than `most_entries`.
  std::optional<Program> program(const Problem& problem, std::size_t most_entries);

 private:
  const Schema& schema_;
  CellGrid grid_;
  // Made when a formula needs them. The cells of a box are listed directly, at no cost for the others.
  std::optional<TruthTables> tables_;
};

}  // namespace fb
