#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/random.h"
#include "bound/wide/cell_walker.h"
#include "bound/wide/junction_tree.h"
#include "bound/wide/sat_search.h"

namespace fb {

// Looks for cells with a reduced cost below 0: by local search, by greedy SAT, and then exactly, along a
// junction tree where one is narrow enough and by SAT where none is. `weights` are by formula.
class Pricing {
 public:
  struct Exact {
    // No cell costs less.
    std::optional<Integer> least{};
    // It costs less than the threshold.
    std::optional<GridCell> cell{};
    // `least` is SAT's word, which a checker without clause learning may take too long to confirm.
    bool by_sat = false;
  };

  Pricing(const Circuit& circuit, const CellWalker& walker, std::vector<const Formula*> formulae,
          Budget& budget);

  // Exact pricing takes no longer than a round of the rest, so it may as well run in every one.
  [[nodiscard]] bool exact_is_cheap() const { return whole_tree_.has_value(); }

  std::vector<GridCell> guess(std::span<const Integer> weights, std::vector<const GridCell*> starts,
                              std::size_t most, Budget& budget);
  // Unless the budget runs out, it finds a cell below `threshold` or proves that there is none.
  Exact exact(std::span<const Integer> weights, const Integer& threshold, Budget& budget);

  SatSearch& sat();

 private:
  [[nodiscard]] std::optional<JunctionTree> tree_over(const std::vector<bool>& wanted,
                                                      std::size_t most_states, Budget& budget) const;

  const Circuit& circuit_;
  const CellWalker& walker_;
  std::vector<const Formula*> formulae_;
  std::optional<JunctionTree> whole_tree_;
  // A larger tree, over only the formulae that have had a weight.
  std::optional<JunctionTree> partial_tree_;
  std::vector<bool> in_partial_tree_;
  std::unique_ptr<SatSearch> sat_;
  Random random_;
};

}  // namespace fb
