#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fb {

// Axes by number, in rising order.
using Axes = std::vector<std::uint32_t>;

// A number of rows for every cell of a grid. The first axis changes fastest.
struct CellArray {
  std::vector<std::uint32_t> sizes;
  std::vector<double> rows;

  // How far apart two cells are that differ by one on this axis.
  [[nodiscard]] std::size_t stride(std::size_t axis) const;
  [[nodiscard]] std::uint32_t value(std::size_t cell, std::size_t axis) const {
    return static_cast<std::uint32_t>(cell / stride(axis) % sizes[axis]);
  }
  // The table of each of these sets of axes. They share their sums, so all pairs take about a dozen passes.
  [[nodiscard]] std::vector<CellArray> tables(std::span<const Axes> wanted) const;
  // With these axes made into one, which comes last.
  [[nodiscard]] CellArray merged(const Axes& axes) const;
};

}  // namespace fb
