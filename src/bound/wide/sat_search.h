#pragma once

#include <memory>
#include <optional>
#include <span>

#include "base/random.h"
#include "bound/wide/clauses.h"

namespace CaDiCaL {
class Solver;
}

namespace fb {

// Finds cheap cells with CaDiCaL, where hard clauses or width defeat the other ways. `weights` are by
// formula, and a cell costs the sum over the formulae that hold.
class SatSearch {
 public:
  struct Below {
    // With no cell, this proves that there is none.
    bool finished = false;
    std::optional<GridCell> cell{};
  };

  // That a formula hold, or that it fail.
  struct Wish {
    std::size_t formula;
    bool holds;
  };

  SatSearch(const Circuit& circuit, std::span<const Formula* const> formulae);
  ~SatSearch();

  // Grants each weight its wish, heaviest first, where that is quickly seen to be possible.
  std::optional<GridCell> greedy(std::span<const Integer> weights, Random& random, Budget& budget);
  // The places of some wishes that no cell meets together, if that many conflicts are enough to find them.
  std::optional<std::vector<std::size_t>> clash_among(std::span<const Wish> wishes, int conflicts,
                                                      Budget& budget);
  // A cell that costs less than `threshold`.
  Below below(std::span<const Integer> weights, const Integer& threshold, Budget& budget) const;

 private:
  [[nodiscard]] std::unique_ptr<CaDiCaL::Solver> fresh_solver() const;
  [[nodiscard]] GridCell cell_of(CaDiCaL::Solver& solver) const;

  std::size_t axes_;
  Clauses clauses_;
  // It keeps what it learns from one quick search to the next.
  std::unique_ptr<CaDiCaL::Solver> quick_;
};

}  // namespace fb
