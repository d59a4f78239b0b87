// Near its end, the central path shows which cells keep weight and which limits are met. Projecting both
// solutions onto that face (Mehrotra and Ye) gains the digits that further steps would lose to rounding. The
// weights are then rounded to fixed point and their residual is computed exactly. If the shortest correction
// is provably shorter than the least weight, a solution exists that fits exactly, and it is never written
// out.
#pragma once

#include <optional>
#include <vector>

#include "lp/dual_bound.h"
#include "lp/interior/gram.h"

namespace fb {

struct Face {
  CellSet cells;
  // The rows that are held at one of their limits, and those limits.
  std::vector<std::uint32_t> rows{};
  std::vector<Integer> values{};
  // The other rows.
  std::vector<std::uint32_t> loose{};

  // What a sum of its rows, by their places here, is held at.
  [[nodiscard]] Integer value_of(const FeatureRow::Terms& sum) const;
};

struct FaceBound {
  DualBound bound;
  // No solution on the face costs more.
  Rational ceiling;
};

class FaceSolver {
 public:
  FaceSolver(const GridProgram& program, GridScratch& scratch)
      : program_(program), scratch_(scratch), gram_(program.matrix) {}

  // The calls below are about this face. False if the budget ran out.
  bool choose(Face face, Budget& budget);
  [[nodiscard]] const Face& face() const { return face_; }
  [[nodiscard]] const Gram& gram() const { return gram_; }

  // The best that multipliers near these, with no slack on the face, prove over the `allowed` cells.
  std::optional<FaceBound> bound(const GridCost& cost, std::vector<double> multipliers,
                                 const CellSet& allowed, Budget& budget);
  // Moves weights, in the program's unit, onto the face. False if that visibly fails.
  bool project(const double* weights, Budget& budget);
  // After project(), in the program's unit.
  [[nodiscard]] double weight(std::size_t cell) const {
    return static_cast<double>(weights_.data()[cell]) / kOne;
  }
  // After project(): whether it is proved that a solution on the face fits every limit exactly.
  bool has_solution(Budget& budget);

 private:
  // The program's unit in fixed point. The weights add up to less than twice as much.
  static constexpr std::int64_t kOne = std::int64_t{1} << 61;

  void remove_slacks(std::vector<double>& multipliers, Budget& budget);
  std::optional<FaceBound> prove(Fractions multipliers, const CellSet& allowed, Budget& budget);
  bool add_to_weights(const double* amounts, double factor, Budget& budget);
  std::vector<Integer> row_values(RowList rows, Budget& budget);
  bool loose_rows_hold(const Integer& reach, Budget& budget);

  const GridProgram& program_;
  GridScratch& scratch_;
  Gram gram_;
  Face face_;
  // In fixed point, like the two below.
  Buffer<std::int64_t> weights_;
  std::int64_t least_weight_ = 0;
  // No held row is further than this from its value.
  std::vector<Integer> errors_;
};

}  // namespace fb
