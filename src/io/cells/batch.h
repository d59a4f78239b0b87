#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "io/cells/dictionary.h"

namespace fb {

// Some consecutive rows, with each cell as a code of its column's dictionary.
struct Batch {
  std::size_t rows = 0;
  std::vector<std::vector<Code>> columns;
  // If not empty, columns[0] holds a list for each row, and this says where each list ends.
  std::vector<std::uint64_t> list_ends;
  // Row r is on line first_line + line_offsets[r], or on first_line + r if there are no offsets.
  std::uint64_t first_line = 0;
  std::vector<std::uint32_t> line_offsets;
  // Rows of a table that were left out for holding nothing, and that were shorter than the header.
  std::size_t blank_rows = 0;
  std::size_t short_rows = 0;
  // Roughly how many times this batch the whole input is, or 0.
  double whole_to_batch = 0;

  [[nodiscard]] std::uint64_t line(std::size_t row) const {
    return first_line + (line_offsets.empty() ? row : line_offsets[row]);
  }
  // Makes it ready to get one list for each row of `other`.
  void clear_for_lists_of(const Batch& other) {
    rows = other.rows;
    first_line = other.first_line;
    line_offsets = other.line_offsets;
    columns.resize(1);
    columns[0].clear();
    list_ends.clear();
  }
};

// Gets the batches in order, from one thread at a time, and may change them.
using TakeBatch = std::function<void(Batch&)>;

}  // namespace fb
