#include "bound/interior/grid_layout.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "base/sort_distinct.h"

namespace fb {
namespace {

std::uint32_t position_of(const CellGrid::Axis& axis, std::uint32_t value) {
  return static_cast<std::uint32_t>(std::ranges::lower_bound(axis.values, value) - axis.values.begin());
}

// Moves `first` to the front, or back again.
std::uint32_t swapped(std::uint32_t position, std::uint32_t first) {
  if (position == 0) return first;
  return position == first ? 0 : position;
}

}  // namespace

std::vector<GridLayout::Place> GridLayout::arrange(const Problem& problem, const CellGrid& cells) {
  std::vector<std::vector<std::size_t>> mentions;
  for (const CellGrid::Axis& axis : cells.axes) mentions.emplace_back(axis.values.size());
  for (const Formula* formula : problem.formulae()) {
    formula->for_each_atom([&](Atom atom) {
      const std::size_t axis = cells.axis_of(atom.attribute);
      ++mentions[axis][position_of(cells.axes[axis], atom.value)];
    });
  }
  std::vector<Place> places(cells.axes.size());
  std::uint32_t next = 0;
  for (const bool binary : {true, false}) {
    for (std::size_t axis = 0; axis < places.size(); ++axis) {
      const std::vector<std::size_t>& counts = mentions[axis];
      if ((counts.size() == 2) == binary)
        places[axis] = {next++,
                        static_cast<std::uint32_t>(std::ranges::min_element(counts) - counts.begin())};
    }
  }
  if (!problem.has_exact_total()) return places;
  const Rational half = problem.total()->range.upper.value_or(0) / 2;
  for (const Constraint* constraint : problem.constraints()) {
    const Term& term = constraint->form[0];
    const Formula::Node& node = term.formula.nodes()[0];
    if (constraint->form.size() > 1 || term.formula.nodes().size() > 1 || node.op != Op::atom) continue;
    const std::size_t axis = cells.axis_of(node.atom().attribute);
    if (mentions[axis].size() == 2 && constraint->range.exact() &&
        constraint->range.lower > half * term.coefficient)
      places[axis].first = position_of(cells.axes[axis], node.atom().value);
  }
  return places;
}

GridLayout::GridLayout(const Problem& problem, const CellGrid& cells)
    : cells_(cells), places_(arrange(problem, cells)), grid_([&] {
        std::vector<std::uint32_t> sizes(places_.size());
        for (const auto& [place, axis] : std::views::zip(places_, cells.axes))
          sizes[place.axis] = static_cast<std::uint32_t>(axis.values.size());
        return sizes;
      }()) {}

Atom GridLayout::renamed(Atom atom) const {
  const std::size_t k = cells_.axis_of(atom.attribute);
  return {places_[k].axis, swapped(position_of(cells_.axes[k], atom.value), places_[k].first)};
}

Formula GridLayout::renamed(Formula formula) const {
  formula.map_atoms([&](Atom atom) { return renamed(atom); });
  return formula;
}

CellGrid GridLayout::part_of_grid(std::span<const std::uint32_t> axes) const {
  CellGrid part;
  for (const std::uint32_t axis : axes) {
    std::vector<std::uint32_t> values(grid_.size(axis));
    std::ranges::iota(values, 0);
    part.axes.push_back({axis, std::move(values)});
  }
  return part;
}

// Nothing also if it is not a conjunction of literals on different axes.
std::optional<FeatureRow::Terms> GridLayout::expand_conjunction(const Formula& formula,
                                                                std::size_t most) const {
  const std::span<const Formula::Node> nodes = formula.nodes();
  FeatureRow::Terms product{{0, 1}};
  FeatureRow::Terms factor;
  FeatureRow::Terms next;
  std::vector<bool> seen(grid_.axes());
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    if (nodes[k].op == Op::all) continue;
    if (nodes[k].op != Op::atom) return std::nullopt;
    const auto [axis, value] = renamed(nodes[k].atom());
    const bool negated = k + 1 < nodes.size() && nodes[k + 1].op == Op::negation;
    k += negated ? 1 : 0;
    if (seen[axis]) return std::nullopt;
    seen[axis] = true;
    // Value 0 is "none of the others".
    const bool from_one = negated != (value == 0);
    factor.assign(from_one ? 1 : 0, {0, 1});
    for (std::uint32_t other = std::max(value, 1U); other < (value == 0 ? grid_.size(axis) : value + 1);
         ++other)
      factor.emplace_back(other * grid_.stride(axis), from_one ? -1 : 1);
    if (product.size() * factor.size() > most) return std::nullopt;
    next.clear();
    for (const auto& [part, sign] : factor) {
      for (const auto& [feature, coefficient] : product)
        next.emplace_back(feature + part, sign * coefficient);
    }
    product.swap(next);
  }
  return product;
}

// Moebius inversion of its truth table over its own axes.
std::optional<FeatureRow::Terms> GridLayout::expand_by_table(const Formula& formula, std::size_t most) const {
  constexpr double kMostTableCells = 1 << 14;
  const Formula own = renamed(formula);
  std::vector<std::uint32_t> axes;
  own.for_each_atom([&](Atom atom) { axes.push_back(atom.attribute); });
  sort_distinct(axes);
  const CellGrid part = part_of_grid(axes);
  if (part.size() > kMostTableCells) return std::nullopt;
  FeatureRow::Terms terms(static_cast<std::size_t>(part.size()));
  TruthTables(part).for_each_cell(own, [&](std::uint32_t cell) { terms[cell].second = 1; });
  std::size_t stride = 1;
  for (const std::uint32_t axis : axes) {
    for (std::size_t block = 0; block < terms.size(); block += stride * grid_.size(axis)) {
      for (std::uint32_t value = 1; value < grid_.size(axis); ++value) {
        for (std::size_t cell = block; cell < block + stride; ++cell) {
          terms[cell + value * stride].first += value * grid_.stride(axis);
          terms[cell + value * stride].second -= terms[cell].second;
        }
      }
    }
    stride *= grid_.size(axis);
  }
  std::erase_if(terms, [](const auto& term) { return term.second == 0; });
  return terms.size() <= most ? std::optional(std::move(terms)) : std::nullopt;
}

std::optional<FeatureRow::Terms> GridLayout::expand(const Formula& formula, std::size_t most) const {
  std::optional<FeatureRow::Terms> terms = expand_conjunction(formula, most);
  return terms ? std::move(terms) : expand_by_table(formula, most);
}

CellSet GridLayout::cells_where(const Formula& formula) {
  if (!tables_) {
    std::vector<std::uint32_t> axes(grid_.axes());
    std::ranges::iota(axes, 0);
    tables_.emplace(part_of_grid(axes));
  }
  const std::span<const std::uint64_t> words = tables_->evaluate(renamed(formula));
  return {std::from_range, words};
}

std::vector<CellGrid::Axis> GridLayout::axes() const {
  std::vector<CellGrid::Axis> axes(places_.size());
  for (std::size_t k = 0; k < places_.size(); ++k) {
    std::vector<std::uint32_t>& values = (axes[places_[k].axis] = cells_.axes[k]).values;
    std::swap(values[0], values[places_[k].first]);
  }
  return axes;
}

Cells GridLayout::cells(std::span<const std::uint32_t> numbers) const {
  Cells list{{}, {}, numbers.size()};
  for (const CellGrid::Axis& axis : cells_.axes) list.attributes.push_back(axis.attribute);
  for (const std::uint32_t number : numbers) {
    for (std::size_t k = 0; k < places_.size(); ++k)
      list.values.push_back(
          cells_.axes[k].values[swapped(grid_.value(number, places_[k].axis), places_[k].first)]);
  }
  return list;
}

}  // namespace fb
