#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "bound/problem.h"
#include "lp/program.h"
#include "model/cells.h"

namespace fb {

// The columns of a linear program whose solutions are data sets. A column counts the rows of one kind, and
// the columns of a group share out all the rows between them.
struct CellSpace {
  // The columns on the left have as many rows as those on the right.
  struct Link {
    std::vector<std::uint32_t> left;
    std::vector<std::uint32_t> right;
  };

  // Group g has the columns group_starts[g] up to group_starts[g + 1].
  std::vector<std::uint32_t> group_starts{0};
  std::vector<Link> links;
  // For each of Problem::formulae(targets): the columns that add up to its support, in rising order.
  std::vector<std::uint32_t> holders;
  std::vector<std::size_t> holder_starts{0};
  // Rows that these constraints forbid have no column.
  std::vector<const Constraint*> forbidding;
  // The formula of the rows that a column counts, if it has a simple one.
  std::function<std::optional<Formula>(std::size_t)> describe;
  // The data set with these numbers in the columns. Whole numbers give whole rows.
  std::function<Population(const Fractions&)> assemble;

  [[nodiscard]] std::size_t columns() const { return group_starts.back(); }
  [[nodiscard]] std::span<const std::uint32_t> holders_of(std::size_t formula) const {
    return {holders.data() + holder_starts[formula], holders.data() + holder_starts[formula + 1]};
  }
};

}  // namespace fb
