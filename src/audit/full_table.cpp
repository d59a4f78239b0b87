#include "audit/full_table.h"

#include <numeric>

#include "audit/box.h"
#include "bound/tabulation.h"

namespace fb {

FullTable::FullTable(const Schema& schema) : schema_(schema) {
  for (std::uint32_t attribute = 0; attribute < schema.size(); ++attribute) {
    std::vector<std::uint32_t> values(schema[attribute].domain_size());
    std::iota(values.begin(), values.end(), 0U);
    grid_.axes.push_back({attribute, std::move(values)});
  }
}

void FullTable::find_cells(const Formula& formula, std::vector<std::uint32_t>& cells) {
  const std::optional<Box> box = box_of(formula, schema_);
  if (!box) {
    if (!tables_) tables_.emplace(grid_);
    return tables_->for_each_cell(formula, [&](std::uint32_t cell) { cells.push_back(cell); });
  }
  // Each axis repeats the cells so far, once for each of its values.
  const std::size_t first = cells.size();
  cells.push_back(0);
  std::uint32_t stride = 1;
  auto side = box->begin();
  for (const CellGrid::Axis& axis : grid_.axes) {
    const std::vector<std::uint32_t>& values =
        side != box->end() && side->attribute == axis.attribute ? (side++)->values : axis.values;
    const std::size_t block = cells.size() - first;
    cells.resize(first + block * values.size());
    for (std::size_t k = values.size(); k-- > 0;) {
      for (std::size_t i = 0; i < block; ++i)
        cells[first + k * block + i] = cells[first + i] + values[k] * stride;
    }
    stride *= static_cast<std::uint32_t>(axis.values.size());
  }
}

std::optional<Program> FullTable::program(const Problem& problem, std::size_t most_entries) {
  CellSpace space;
  space.group_starts.push_back(static_cast<std::uint32_t>(size()));
  for (const Formula* formula : problem.formulae()) {
    find_cells(*formula, space.holders);
    space.holder_starts.push_back(space.holders.size());
    if (space.holders.size() > most_entries) return std::nullopt;
  }
  return tabulate(problem, {}, space).program;
}

}  // namespace fb
