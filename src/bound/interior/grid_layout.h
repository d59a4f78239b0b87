#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bound/problem.h"
#include "lp/interior/feature_matrix.h"
#include "model/grid.h"
#include "model/truth_table.h"

namespace fb {

// A CellGrid as a FeatureGrid. Each axis is numbered from a value that is common or seldom named, since
// features then have small supports that do not cancel, and formulae have few of them.
class GridLayout {
 public:
  GridLayout(const Problem& problem, const CellGrid& cells);

  [[nodiscard]] const FeatureGrid& grid() const { return grid_; }
  // The formula as a sum of features, by their numbers, unless that could take more than `most`.
  [[nodiscard]] std::optional<FeatureRow::Terms> expand(const Formula& formula, std::size_t most) const;
  [[nodiscard]] CellSet cells_where(const Formula& formula);
  [[nodiscard]] Cells cells(std::span<const std::uint32_t> numbers) const;
  // The grid's axes, each with its values, in the order that they have here.
  [[nodiscard]] std::vector<CellGrid::Axis> axes() const;

 private:
  struct Place {
    std::uint32_t axis;
    // Its value that is numbered 0 here, by position in the CellGrid's list.
    std::uint32_t first;
  };

  static std::vector<Place> arrange(const Problem& problem, const CellGrid& cells);
  // In terms of the feature grid's axes and values.
  [[nodiscard]] Atom renamed(Atom atom) const;
  [[nodiscard]] Formula renamed(Formula formula) const;
  [[nodiscard]] CellGrid part_of_grid(std::span<const std::uint32_t> axes) const;
  [[nodiscard]] std::optional<FeatureRow::Terms> expand_conjunction(const Formula& formula,
                                                                    std::size_t most) const;
  [[nodiscard]] std::optional<FeatureRow::Terms> expand_by_table(const Formula& formula,
                                                                 std::size_t most) const;

  CellGrid cells_;
  // By axis of cells_.
  std::vector<Place> places_;
  FeatureGrid grid_;
  std::optional<TruthTables> tables_;
};

}  // namespace fb
