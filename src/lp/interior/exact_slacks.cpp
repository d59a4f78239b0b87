#include "lp/interior/exact_slacks.h"

#include <algorithm>
#include <utility>

namespace fb {

ExactSlacks::ExactSlacks(const FeatureMatrix& matrix, std::span<const Integer> multipliers,
                         GridScratch& scratch, Budget& budget)
    : matrix_(matrix),
      multipliers_(multipliers),
      budget_(budget),
      slacks_(scratch.integers.make_room(matrix.grid.padded())) {
  constexpr std::size_t kBits = 61;
  Integer size;
  for (std::size_t row = 0; row < multipliers.size(); ++row)
    size.add_product(multipliers[row].abs(), matrix.rows[row].size());
  if (size.bits() > kBits) scale_ = Integer::power(2, size.bits() - kBits);
  std::vector<std::int64_t> cut(matrix.rows.size());
  for (std::size_t row = 0; row < multipliers.size(); ++row) {
    if (multipliers[row].is_zero() || matrix.rows[row].empty()) continue;
    cut[row] = (scale_.is_one() ? multipliers[row] : floor_divide(multipliers[row], scale_)).small();
    if (!scale_.is_one()) error_ += matrix.rows[row].size();
  }
  matrix.find_slacks(cut, slacks_, budget);
}

std::pair<Integer, Integer> ExactSlacks::range(const CellSet& set) const {
  budget_.charge(matrix_.grid.pass_work());
  std::int64_t least = INT64_MAX;
  std::int64_t greatest = -INT64_MAX;
  for (const auto& [low, high] :
       map_chunks(budget_.run(), matrix_.grid.padded(), [&](std::size_t first, std::size_t count) {
         return CellSums<std::int64_t>::range_where(slacks_ + first, count, set.data() + first / 64);
       })) {
    least = std::min(least, low);
    greatest = std::max(greatest, high);
  }
  if (least > greatest) return {};
  return {scale_ * (least - error_), scale_ * (greatest + error_)};
}

std::optional<std::vector<std::uint32_t>> ExactSlacks::negative(const CellSet& set, std::size_t most) const {
  std::vector<std::uint32_t> found;
  budget_.charge(matrix_.grid.cells());
  for (std::uint32_t cell = 0; cell < matrix_.grid.cells() && found.size() < most; ++cell) {
    if (slacks_[cell] >= error_ || !has_cell(set, cell)) continue;
    const Feature values = matrix_.grid.feature(cell);
    Integer product;
    for (std::size_t row = 0; row < multipliers_.size(); ++row) {
      if (const std::int64_t entry = matrix_.entry(row, values); entry != 0)
        product.add_product(multipliers_[row], entry);
    }
    if (product.sign() > 0) found.push_back(cell);
    budget_.charge(10 * multipliers_.size());
    if (budget_.spent()) return std::nullopt;
  }
  return found;
}

CellSet ExactSlacks::not_positive() const {
  CellSet set((matrix_.grid.cells() + 63) / 64);
  budget_.charge(matrix_.grid.cells());
  for (std::size_t cell = 0; cell < matrix_.grid.cells(); ++cell)
    set[cell / 64] |= std::uint64_t{slacks_[cell] <= error_} << (cell % 64);
  return set;
}

Integer value_at_limits(const GridProgram& program, std::vector<Integer>& multipliers) {
  Integer sum;
  for (std::size_t row = 0; row < program.limits.size(); ++row) {
    if (const std::optional<Integer>& end = program.limits[row].least_end(multipliers[row].sign())) {
      sum.add_product(multipliers[row], *end);
    } else {
      multipliers[row] = 0;
    }
  }
  return sum;
}

std::optional<DualBound> repair_with_total(const GridProgram& program, Fractions multipliers,
                                           const Integer& least_slack) {
  Integer& on_total = multipliers.numerators[program.total_row];
  on_total += least_slack;
  // Dropping a positive multiplier on the total only raises the slacks.
  if (on_total.sign() < 0 && !program.total().upper) return std::nullopt;
  Rational value(value_at_limits(program, multipliers.numerators), multipliers.denominator);
  return DualBound{std::move(multipliers), std::move(value)};
}

std::optional<DualBound> prove_grid_bound(const GridProgram& program, const CellSet& cells,
                                          Fractions multipliers, GridScratch& scratch, Budget& budget) {
  value_at_limits(program, multipliers.numerators);
  const Integer least =
      ExactSlacks(program.matrix, multipliers.numerators, scratch, budget).range(cells).first;
  return repair_with_total(program, std::move(multipliers), least);
}

std::optional<DualBound> prove_grid_contradiction(const GridProgram& program, const CellSet& cells,
                                                  Fractions multipliers, GridScratch& scratch,
                                                  Budget& budget) {
  multipliers.numerators.resize(program.limits.size());
  std::optional<DualBound> bound = prove_grid_bound(program, cells, std::move(multipliers), scratch, budget);
  if (!bound || bound->value.sign() <= 0) return std::nullopt;
  bound->contradiction = true;
  return bound;
}

}  // namespace fb
