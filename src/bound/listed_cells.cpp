#include "bound/listed_cells.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "model/truth_table.h"

namespace fb {
namespace {

struct Listing {
  CellGrid grid;
  // One for each column.
  Cells cells;
  // If cells were merged: formulae that between them tell all the columns apart.
  std::optional<std::vector<const Formula*>> separating;

  [[nodiscard]] Formula describe(std::size_t column) const {
    std::vector<Formula> parts;
    if (separating) {
      Cells one{cells.attributes};
      one.add(cells[column]);
      TruthTables tables(one);
      for (const Formula* formula : *separating)
        parts.push_back(tables.evaluate(*formula)[0] != 0 ? *formula : !*formula);
    } else {
      for (std::size_t k = 0; k < grid.axes.size(); ++k)
        parts.push_back(grid.axes[k].describe(cells[column][k]));
    }
    return Formula::combine(Formula::Op::all, parts);
  }

  [[nodiscard]] Population assemble(const Fractions& x) const {
    Population population{{cells.attributes}, {}};
    for (std::size_t column = 0; column < cells.count; ++column) {
      if (x.numerators[column].is_zero()) continue;
      population.cells.add(cells[column]);
      population.weights.push_back(x[column]);
    }
    return population;
  }
};

std::vector<std::uint32_t> allowed_cells(const CellGrid& grid,
                                         const std::vector<const Constraint*>& forbidding) {
  const auto size = static_cast<std::size_t>(grid.size());
  std::vector<std::uint64_t> allowed((size + 63) / 64, ~std::uint64_t{0});
  if (size % 64 != 0) allowed.back() >>= 64 - size % 64;
  std::optional<TruthTables> tables;
  for (const Constraint* constraint : forbidding) {
    if (!tables) tables.emplace(grid);
    for (const Term& term : constraint->form) {
      const std::span<const std::uint64_t> forbidden = tables->evaluate(term.formula);
      for (std::size_t w = 0; w < allowed.size(); ++w) allowed[w] &= ~forbidden[w];
    }
  }
  std::vector<std::uint32_t> numbers;
  for_each_bit(allowed, [&](std::uint32_t cell) { numbers.push_back(cell); });
  return numbers;
}

// Partition refinement: each formula splits every class that it holds in only part of.
void merge_equal_cells(const std::vector<const Formula*>& formulae, Listing& listing, CellSpace& space) {
  const std::size_t cells = listing.cells.count;
  struct Class {
    std::size_t size = 0;
    std::size_t held = 0;
    std::uint32_t heir = 0;
  };
  std::vector<Class> classes{{cells}};
  std::vector<std::uint32_t> class_of(cells);
  std::vector<std::uint32_t> touched;
  std::vector<const Formula*> separating;
  for (std::size_t f = 0; f < formulae.size() && classes.size() < cells; ++f) {
    touched.clear();
    for (const std::uint32_t cell : space.holders_of(f)) {
      if (classes[class_of[cell]].held++ == 0) touched.push_back(class_of[cell]);
    }
    const std::size_t before = classes.size();
    for (const std::uint32_t c : touched) {
      const std::size_t held = std::exchange(classes[c].held, 0);
      classes[c].heir = held == classes[c].size ? c : static_cast<std::uint32_t>(classes.size());
      if (held == classes[c].size) continue;
      classes[c].size -= held;
      classes.push_back({held});
    }
    if (classes.size() == before) continue;
    separating.push_back(formulae[f]);
    for (const std::uint32_t cell : space.holders_of(f)) class_of[cell] = classes[class_of[cell]].heir;
  }
  if (classes.size() >= cells) return;

  constexpr std::uint32_t kMerged = UINT32_MAX;
  Cells kept{listing.cells.attributes};
  std::vector<std::uint32_t> column_of(cells, kMerged);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    if (std::exchange(classes[class_of[cell]].size, 0) == 0) continue;
    column_of[cell] = static_cast<std::uint32_t>(kept.count);
    kept.add(listing.cells[cell]);
  }
  std::size_t written = 0;
  for (std::size_t f = 0, read = 0; f < formulae.size(); space.holder_starts[++f] = written) {
    for (; read < space.holder_starts[f + 1]; ++read) {
      if (column_of[space.holders[read]] != kMerged)
        space.holders[written++] = column_of[space.holders[read]];
    }
  }
  space.holders.resize(written);
  listing.cells = std::move(kept);
  listing.separating = std::move(separating);
}

}  // namespace

std::optional<CellSpace> list_cells(const Problem& problem, const Targets& targets, const CellGrid& grid,
                                    bool keep_forbidden, std::size_t most_entries, Budget& budget) {
  CellSpace space;
  for (const Constraint* constraint : problem.constraints()) {
    if (!keep_forbidden && constraint->forbids()) space.forbidding.push_back(constraint);
  }
  const auto listing = std::make_shared<Listing>(
      Listing{grid, grid.cells(allowed_cells(grid, space.forbidding)), std::nullopt});
  TruthTables tables(listing->cells);
  const std::vector<const Formula*> formulae = problem.formulae(targets.formulae);
  for (const Formula* formula : formulae) {
    tables.for_each_cell(*formula, [&](std::uint32_t cell) { space.holders.push_back(cell); });
    space.holder_starts.push_back(space.holders.size());
    budget.charge(400 + formula->nodes().size() * (8 + listing->cells.count / 256));
    if (space.holders.size() > most_entries || budget.spent()) return std::nullopt;
  }
  budget.charge(4000 + 5 * space.holders.size() + 3 * listing->cells.values.size());
  merge_equal_cells(formulae, *listing, space);
  space.group_starts.push_back(static_cast<std::uint32_t>(listing->cells.count));
  space.describe = [listing](std::size_t column) { return listing->describe(column); };
  space.assemble = [listing](const Fractions& x) { return listing->assemble(x); };
  return space;
}

}  // namespace fb
