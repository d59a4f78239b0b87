#pragma once

#include <span>
#include <vector>

#include "bound/whole/cell_array.h"
#include "model/grid.h"

namespace fb {

// A best data set in fractional rows, from the middle of all the best: whole rows are sought near it.
struct Guide {
  // Their attributes and values are in the array's order, and need not rise.
  std::vector<CellGrid::Axis> axes;
  CellArray array;
  // The attributes that the argument for its bound turns on, in rising order. They are usually few.
  std::vector<std::uint32_t> core{};

  // The cells with these numbers in the table of some axes, which may come in any order.
  [[nodiscard]] Cells cells(std::span<const std::uint32_t> order,
                            std::span<const std::uint32_t> numbers) const;
  // Whole rows near it, in at most a quarter of a million cells.
  [[nodiscard]] Population rounded() const;
};

}  // namespace fb
