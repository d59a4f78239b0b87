#include "bound/proportion.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "model/truth_table.h"

namespace fb {

std::optional<Rational> proportion(const Schema& schema, const LinearForm& a, const LinearForm& b) {
  constexpr double kMostCells = 1 << 20;
  if (a.size() != b.size()) return std::nullopt;
  const std::array forms{&a, &b};
  std::vector<const Formula*> formulae;
  for (const LinearForm* form : forms) {
    for (const Term& term : *form) formulae.push_back(&term.formula);
  }
  const CellGrid grid = CellGrid::spanning(schema, formulae);
  std::optional<TruthTables> tables;
  if (grid.size() <= kMostCells) tables.emplace(grid);
  // Each formula is known by its truth table, or else by itself.
  std::map<std::pair<std::vector<std::uint64_t>, Formula>, std::array<Rational, 2>> coefficients;
  for (std::size_t side = 0; side < forms.size(); ++side) {
    for (const auto& [coefficient, formula] : *forms.at(side)) {
      auto key = tables ? std::pair(tables->evaluate(formula) | std::ranges::to<std::vector>(), Formula())
                        : std::pair(std::vector<std::uint64_t>(), formula);
      coefficients[std::move(key)].at(side) += coefficient;
    }
  }
  std::optional<Rational> factor;
  for (const auto& [in_a, in_b] : coefficients | std::views::values) {
    if (in_a.is_zero() && in_b.is_zero()) continue;
    if (in_a.is_zero() || in_b.is_zero() || (factor && *factor != in_a / in_b)) return std::nullopt;
    factor = in_a / in_b;
  }
  return factor;
}

}  // namespace fb
