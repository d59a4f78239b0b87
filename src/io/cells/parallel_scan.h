#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "io/cells/batch.h"
#include "io/cells/cell_file.h"

namespace fb {

// One thread's part of the text, as it becomes a batch.
struct Piece {
  static constexpr Code kUnseen = Code{1} << 31;

  // The dictionaries are shared, so a new spelling gets a code of this
  // piece's own, which is replaced before the batch is handed on.
  Code encode(const Dictionary& dictionary, std::size_t column, NameKey key);

  Batch batch;
  std::vector<NameTable> unseen;
  // What is wrong with the record after `problem_line` lines, or empty. It is not thrown, since the piece may
  // have started in the middle of a cell.
  std::string problem;
  std::uint64_t problem_line = 0;
};

// Fills the piece from the records that start before `limit`, as scan_records() does.
using ScanPiece = std::function<ScanEnd(std::string_view text, std::size_t limit, Piece& piece)>;

// Reads the rest of the file on all threads, holding only a few megabytes of it at a time. Codes are given in
// order of first appearance, whatever the number of threads. `take` may read the dictionaries.
void scan_in_parallel(CellFile& file, std::span<Dictionary> dictionaries, const ScanPiece& scan,
                      const TakeBatch& take, const Run& run);

}  // namespace fb
