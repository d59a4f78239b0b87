#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/cells.h"

namespace fb {

// Every possible row, as far as some formulae can tell rows apart: the attributes that they mention, and
// for each the values that they mention plus one that stands for all the others.
struct CellGrid {
  struct Axis {
    std::uint32_t attribute;
    // In rising order.
    std::vector<std::uint32_t> values;
    // Set if one of `values` stands for several.
    std::optional<std::uint32_t> stand_in{};

    // The formula of all that `value` stands for.
    [[nodiscard]] Formula describe(std::uint32_t value) const;
  };

  // In rising order of attribute. The first changes fastest from one cell to the next.
  std::vector<Axis> axes;

  static CellGrid spanning(const Schema& schema, std::span<const Formula* const> formulae);

  // A double, as it may be astronomical.
  [[nodiscard]] double size() const;
  [[nodiscard]] std::size_t axis_of(std::uint32_t attribute) const;
  // The cells with these numbers, which rise.
  [[nodiscard]] Cells cells(std::span<const std::uint32_t> numbers) const;
};

}  // namespace fb
