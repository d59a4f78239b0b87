#pragma once

#include <cstddef>
#include <span>

#include "base/run.h"
#include "io/cells/batch.h"
#include "io/cells/cell_file.h"

// The rest of a file as a stream of batches. Only the dictionaries grow, so it may be larger than memory.
namespace fb {

// Each line is one list, with its blanks and repeats.
void stream_lists(CellFile& file, Dictionary& dictionary, const TakeBatch& take, const Run& run);

struct RowShape {
  // A row must have `least_cells` cells, unless short rows are allowed, and only blanks after `most_cells`.
  std::size_t least_cells = 0;
  std::size_t most_cells = 0;
  bool allow_short = false;
  bool keep_blank = false;
};

// Gives the cells at the places `columns`, which differ, with one dictionary for each.
void stream_columns(CellFile& file, const RowShape& shape, std::span<const std::size_t> columns,
                    std::span<Dictionary> dictionaries, const TakeBatch& take, const Run& run);

}  // namespace fb
