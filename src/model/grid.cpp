#include "model/grid.h"

#include <algorithm>

#include "base/sort_distinct.h"

namespace fb {

CellGrid CellGrid::spanning(const Schema& schema, std::span<const Formula* const> formulae) {
  thread_local std::vector<std::uint32_t> axis_by_attribute;
  axis_by_attribute.resize(std::max<std::size_t>(axis_by_attribute.size(), schema.size()));
  CellGrid grid;
  for (const Formula* formula : formulae) {
    formula->for_each_atom([&](Atom atom) {
      // A stale entry from an earlier call fails this test, so the table never needs clearing.
      std::uint32_t& axis = axis_by_attribute[atom.attribute];
      if (axis >= grid.axes.size() || grid.axes[axis].attribute != atom.attribute) {
        axis = static_cast<std::uint32_t>(grid.axes.size());
        grid.axes.push_back({atom.attribute, {}});
      }
      std::vector<std::uint32_t>& values = grid.axes[axis].values;
      if (values.empty() || values.back() != atom.value) values.push_back(atom.value);
    });
  }
  std::ranges::sort(grid.axes, {}, &Axis::attribute);
  for (auto& [attribute, values, stand_in] : grid.axes) {
    sort_distinct(values);
    for (std::uint32_t other = schema[attribute].domain_size(); other-- > 0;) {
      const auto place = std::ranges::lower_bound(values, other);
      if (place != values.end() && *place == other) continue;
      values.insert(place, other);
      if (values.size() < schema[attribute].domain_size()) stand_in = other;
      break;
    }
  }
  return grid;
}

Formula CellGrid::Axis::describe(std::uint32_t value) const {
  if (value != stand_in) return Formula(Atom{attribute, value});
  std::vector<Formula> others;
  for (const std::uint32_t other : values) {
    if (other != value) others.emplace_back(Atom{attribute, other});
  }
  return !Formula::combine(Formula::Op::any, others);
}

double CellGrid::size() const {
  double cells = 1;
  for (const Axis& axis : axes) cells *= static_cast<double>(axis.values.size());
  return cells;
}

std::size_t CellGrid::axis_of(std::uint32_t attribute) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(axes, attribute, {}, &Axis::attribute) -
                                  axes.begin());
}

Cells CellGrid::cells(std::span<const std::uint32_t> numbers) const {
  Cells list{{}, std::vector<std::uint32_t>(numbers.size() * axes.size()), numbers.size()};
  for (const Axis& axis : axes) list.attributes.push_back(axis.attribute);
  std::uint32_t* value = list.values.data();
  for (std::uint32_t number : numbers) {
    for (const Axis& axis : axes) {
      const auto size = static_cast<std::uint32_t>(axis.values.size());
      const std::uint32_t rest = size == 2 ? number / 2 : number / size;
      *value++ = axis.values[number - rest * size];
      number = rest;
    }
  }
  return list;
}

}  // namespace fb
