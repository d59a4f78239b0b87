#include "lp/interior/live_part.h"

#include <algorithm>
#include <utility>

#include "lp/interior/exact_slacks.h"
#include "lp/interior/face.h"

namespace fb {
namespace {

void remove_empty_cells(const GridProgram& program, LivePart& live, GridScratch& scratch, Budget& budget) {
  if (std::ranges::all_of(program.emptying, &Integer::is_zero)) return;
  Fractions emptying{program.emptying};
  const Integer value = value_at_limits(program, emptying.numerators);
  const ExactSlacks slacks(program.matrix, emptying.numerators, scratch, budget);
  if (value.sign() < 0 || slacks.range(live.cells).first.sign() < 0) return;
  if (value.is_zero()) {
    live.cells = slacks.not_positive();
  } else {
    live.contradiction = {std::move(emptying), value, true};
  }
}

// On the live cells these rows add up to 0. If their limits do not allow that, it is a contradiction.
void check_zero_sum(const GridProgram& program, const FeatureRow::Terms& sum, LivePart& live) {
  for (const int sign : {1, -1}) {
    Fractions multipliers{std::vector<Integer>(program.limits.size())};
    for (const auto& [row, weight] : sum) multipliers.numerators[row] = sign * weight;
    const Integer value = value_at_limits(program, multipliers.numerators);
    if (value.sign() > 0) live.contradiction = {std::move(multipliers), value, true};
  }
}

// By row: whether it is 0 in every live cell, as far as its features show.
std::vector<bool> find_zero_rows(const GridProgram& program, const CellSet& cells, GridScratch& scratch,
                                 Budget& budget) {
  const FeatureMatrix& matrix = program.matrix;
  std::int64_t* counts = nullptr;
  if (count_cells(cells) < matrix.grid.cells()) {
    counts = scratch.integers.make_room(matrix.grid.padded());
    std::fill_n(counts, matrix.grid.padded(), 0);
    CellSums<std::int64_t>::add_where(counts, matrix.grid.padded(), cells.data(), 1);
    matrix.grid.transform(counts, Summing::into_first, budget);
  }
  std::vector<bool> zero;
  for (const FeatureRow& row : matrix.rows) {
    zero.push_back(row.sets.empty() && std::ranges::all_of(row.features, [&](const auto& term) {
                     return counts != nullptr && counts[matrix.features[term.first].number] == 0;
                   }));
  }
  return zero;
}

// Distinct features are independent on a whole grid.
bool plainly_independent(const FeatureMatrix& matrix, const Face& face) {
  std::vector<bool> seen(matrix.features.size());
  for (const std::uint32_t row : face.rows) {
    if (!matrix.rows[row].single() || seen[matrix.rows[row].features[0].first]) return false;
    seen[matrix.rows[row].features[0].first] = true;
  }
  return count_cells(face.cells) == matrix.grid.cells();
}

}  // namespace

LivePart find_live_part(const GridProgram& program, GridScratch& scratch, Budget& budget) {
  LivePart live{program.matrix.grid.all_cells()};
  remove_empty_cells(program, live, scratch, budget);
  const std::vector<bool> zero = find_zero_rows(program, live.cells, scratch, budget);
  Face fixed{live.cells};
  for (std::uint32_t row = 0; row < program.limits.size(); ++row) {
    const Limits& limits = program.limits[row];
    if (zero[row] && row != program.total_row) {
      check_zero_sum(program, {{row, 1}}, live);
    } else if (limits.fixed()) {
      fixed.rows.push_back(row);
      fixed.values.push_back(limits.lower.value_or(0));
    } else {
      fixed.loose.push_back(row);
    }
  }
  Gram gram(program.matrix);
  const bool factored = !live.contradiction && !plainly_independent(program.matrix, fixed) &&
                        gram.build(live.cells, fixed.rows, scratch, budget);
  for (std::size_t k = 0; k < fixed.rows.size() && !live.contradiction; ++k) {
    std::optional<FeatureRow::Terms> sum;
    if (factored && gram.factor().left_out(k) && !budget.spent()) sum = gram.dependence(k, budget);
    if (!sum || fixed.rows[k] == program.total_row) live.rows.push_back(fixed.rows[k]);
    if (!sum || fixed.value_of(*sum).is_zero()) continue;
    for (auto& [place, weight] : *sum) place = fixed.rows[place];
    check_zero_sum(program, *sum, live);
  }
  live.rows.append_range(fixed.loose);
  return live;
}

void outweigh_empty_cells(const GridProgram& program, std::vector<Integer>& multipliers, GridScratch& scratch,
                          Budget& budget) {
  const Integer least =
      ExactSlacks(program.matrix, multipliers, scratch, budget).range(program.matrix.grid.all_cells()).first;
  if (least.sign() >= 0) return;
  for (std::size_t row = 0; row < program.emptying.size(); ++row)
    multipliers[row].add_product(program.emptying[row], -least);
}

}  // namespace fb
