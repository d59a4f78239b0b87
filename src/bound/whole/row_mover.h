// Take two values on each of some axes, and one value on every other. Adding and taking a row by turns at the
// corners of that box changes the table of those axes, and no table that lacks one of them. So whole rows
// can be given one table after another, the smallest first, without losing what they were given before.
#pragma once

#include "base/budget.h"
#include "base/random.h"
#include "bound/whole/cell_array.h"

namespace fb {

class RowMover {
 public:
  // Starts from `guide` rounded. With `keep_to_guide`, rows go to its empty cells only as a last resort.
  RowMover(const CellArray& guide, bool keep_to_guide);

  [[nodiscard]] const CellArray& counts() const { return counts_; }
  // Adds `change` to the table of these axes. Along each axis it must add up to 0. False if it got stuck.
  bool reshape(const Axes& axes, CellArray change, Budget& budget);

 private:
  struct Corner {
    std::size_t in_table;
    std::size_t in_grid;
    int sign;
  };
  using Box = std::vector<Corner>;

  Box box_from(std::size_t cell, const Axes& axes, const CellArray& change);
  bool move(const Box& box, const Axes& axes, bool anywhere, Budget& budget);

  const CellArray& guide_;
  bool keep_to_guide_;
  CellArray counts_;
  std::vector<std::size_t> strides_;
  // Every cell that has rows, and some that have lost them.
  std::vector<std::uint32_t> occupied_;
  Random random_;
};

}  // namespace fb
