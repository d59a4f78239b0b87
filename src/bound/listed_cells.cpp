#include "bound/listed_cells.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

#include "model/truth_table.h"

namespace fb {
namespace {

struct Listing {
  CellGrid grid;
  // The cell of each column, by its number.
  std::vector<std::uint32_t> cells;
  // If cells were merged: formulae that between them tell all the columns apart.
  std::optional<std::vector<const Formula*>> separating;

  [[nodiscard]] Formula describe(std::size_t column) const {
    std::vector<Formula> parts;
    const Cells one = grid.cells({&cells[column], 1});
    if (separating) {
      TruthTables tables(one);
      for (const Formula* formula : *separating)
        parts.push_back(tables.evaluate(*formula)[0] != 0 ? *formula : !*formula);
    } else {
      for (std::size_t k = 0; k < grid.axes.size(); ++k) parts.push_back(grid.axes[k].describe(one[0][k]));
    }
    return Formula::combine(Formula::Op::all, parts);
  }

  [[nodiscard]] Population assemble(const Fractions& x) const {
    std::vector<std::uint32_t> filled;
    std::vector<Rational> weights;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (x.numerators[column].is_zero()) continue;
      filled.push_back(cells[column]);
      weights.push_back(x[column]);
    }
    return {grid.cells(filled), std::move(weights)};
  }
};

// Finds the columns where a formula holds, of the cells that no constraint forbids.
class HolderFinder {
 public:
  HolderFinder(const CellGrid& grid, const std::vector<const Constraint*>& forbidding) : tables_(grid) {
    const auto size = static_cast<std::size_t>(grid.size());
    allowed_.assign((size + 63) / 64, ~std::uint64_t{0});
    if (size % 64 != 0) allowed_.back() >>= 64 - size % 64;
    for (const Constraint* constraint : forbidding) {
      for (const Term& term : constraint->form) {
        const std::span<const std::uint64_t> forbidden = tables_.evaluate(term.formula);
        for (std::size_t w = 0; w < allowed_.size(); ++w) allowed_[w] &= ~forbidden[w];
      }
    }
    for_each_bit(allowed_, [&](std::uint32_t cell) { cells_.push_back(cell); });
    // Where few of many cells are left, formulae are evaluated on those alone.
    if (size > 4096 && size > 8 * cells_.size()) {
      tables_ = TruthTables(grid.cells(cells_));
      allowed_.assign((cells_.size() + 63) / 64, ~std::uint64_t{0});
      columns_.resize(cells_.size());
      std::ranges::iota(columns_, 0U);
    } else {
      columns_.resize(size);
      for (std::uint32_t column = 0; column < cells_.size(); ++column) columns_[cells_[column]] = column;
    }
    found_.resize(cells_.size());
  }

  [[nodiscard]] const std::vector<std::uint32_t>& cells() const { return cells_; }
  [[nodiscard]] std::size_t words() const { return allowed_.size(); }

  // In rising order, and valid until the next call.
  std::span<const std::uint32_t> find(const Formula& formula) {
    const std::span<const std::uint64_t> holding = tables_.evaluate(formula);
    std::uint32_t* next = found_.data();
    for (std::size_t w = 0; w < allowed_.size(); ++w) {
      for (std::uint64_t word = holding[w] & allowed_[w]; word != 0; word &= word - 1)
        *next++ = columns_[64 * w + static_cast<std::size_t>(std::countr_zero(word))];
    }
    return {found_.data(), next};
  }

 private:
  TruthTables tables_;
  // These two are by cell of the tables.
  std::vector<std::uint64_t> allowed_;
  std::vector<std::uint32_t> columns_;
  std::vector<std::uint32_t> cells_;
  std::vector<std::uint32_t> found_;
};

// Partition refinement: each formula splits every class that it holds in only part of.
void merge_equal_cells(const std::vector<const Formula*>& formulae, Listing& listing, CellSpace& space) {
  const std::size_t cells = listing.cells.size();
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
  std::vector<std::uint32_t> kept;
  std::vector<std::uint32_t> column_of(cells, kMerged);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    if (std::exchange(classes[class_of[cell]].size, 0) == 0) continue;
    column_of[cell] = static_cast<std::uint32_t>(kept.size());
    kept.push_back(listing.cells[cell]);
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
  HolderFinder finder(grid, space.forbidding);
  const auto listing = std::make_shared<Listing>(Listing{grid, finder.cells(), std::nullopt});
  const std::vector<const Formula*> formulae = problem.formulae(targets.formulae);
  space.holder_starts.reserve(formulae.size() + 1);
  space.holders.reserve(std::min(most_entries, 16 * listing->cells.size()));
  for (const Formula* formula : formulae) {
    const std::span<const std::uint32_t> found = finder.find(*formula);
    space.holders.append_range(found);
    space.holder_starts.push_back(space.holders.size());
    budget.charge(400 + formula->nodes().size() * (8 + finder.words() / 4));
    if (space.holders.size() > most_entries || budget.spent()) return std::nullopt;
  }
  budget.charge(4000 + 5 * space.holders.size() + 3 * listing->cells.size() * grid.axes.size());
  merge_equal_cells(formulae, *listing, space);
  space.group_starts.push_back(static_cast<std::uint32_t>(listing->cells.size()));
  space.describe = [listing](std::size_t column) { return listing->describe(column); };
  space.assemble = [listing](const Fractions& x) { return listing->assemble(x); };
  return space;
}

}  // namespace fb
