#include "bound/whole/guide.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fb {

Cells Guide::cells(std::span<const std::uint32_t> order, std::span<const std::uint32_t> numbers) const {
  Cells list{{}, std::vector<std::uint32_t>(numbers.size() * order.size()), numbers.size()};
  for (const std::uint32_t axis : order) list.attributes.push_back(axes[axis].attribute);
  std::ranges::sort(list.attributes);
  std::uint32_t stride = 1;
  for (const std::uint32_t axis : order) {
    const std::uint32_t size = array.sizes[axis];
    auto place = static_cast<std::size_t>(std::ranges::lower_bound(list.attributes, axes[axis].attribute) -
                                          list.attributes.begin());
    for (const std::uint32_t number : numbers) {
      list.values[place] = axes[axis].values[number / stride % size];
      place += order.size();
    }
    stride *= size;
  }
  return list;
}

Population Guide::rounded() const {
  constexpr double kMostCells = 1 << 18;
  const double total = std::reduce(array.rows.begin(), array.rows.end());
  const auto filled = std::ranges::count_if(array.rows, [](double rows) { return rows >= 0.5; });
  const double least =
      total > kMostCells && static_cast<double>(filled) > kMostCells / 2 ? total / kMostCells : 0.5;
  // What rounding leaves of one cell goes to the next, so the total and the slow axes' margins are kept.
  Population population;
  std::vector<std::uint32_t> numbers;
  double owed = 0;
  for (std::uint32_t cell = 0; cell < array.rows.size(); ++cell) {
    owed += array.rows[cell];
    if (owed < least || !std::isfinite(owed)) continue;
    numbers.push_back(cell);
    population.weights.emplace_back(Integer::from_double(std::floor(owed + 0.5)));
    owed -= std::floor(owed + 0.5);
  }
  Axes all(axes.size());
  std::ranges::iota(all, 0);
  population.cells = cells(all, numbers);
  return population;
}

}  // namespace fb
