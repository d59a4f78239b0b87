#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/rational.h"
#include "model/vocabulary.h"

namespace fb {

// The rows, in rising order, where a table's column has no answer. They hold no item of that attribute.
struct BlankCells {
  std::uint32_t attribute = 0;
  std::vector<std::uint64_t> rows;
  // It is all that is known if the rows are not in memory.
  std::uint64_t count = 0;
};

// Rows of items, one after another. A row holds an item at most once, in no particular order.
struct Dataset {
  Vocabulary vocabulary;
  std::vector<Item> entries;
  // Row r is entries[row_starts[r]] up to entries[row_starts[r + 1]].
  std::vector<std::uint64_t> row_starts{0};
  // One for each row, or empty if every row counts once. Only counting takes weights.
  std::vector<Rational> weights;
  // Only for attributes that have any.
  std::vector<BlankCells> blanks;

  [[nodiscard]] std::size_t rows() const { return row_starts.size() - 1; }
  [[nodiscard]] std::span<const Item> row(std::size_t r) const {
    return {entries.data() + row_starts[r], entries.data() + row_starts[r + 1]};
  }
};

}  // namespace fb
