#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/memory_limit.h"
#include "base/scratch_file.h"
#include "io/data/reading.h"
#include "io/data/table_column.h"

namespace fb {

struct DefinedColumn {
  const TableColumn* column;
  std::uint32_t attribute;
  // By code.
  std::vector<Item> items;
};

// Turns a table's columns into rows of items. What a cell means is known only when its whole column has been
// seen, so a table that outgrows the memory waits on disk until then.
class TableRows {
 public:
  TableRows(std::vector<TableColumn>& columns, MemoryLimit memory, const Run& run)
      : columns_(columns), memory_(memory), run_(run) {}

  void append(const Batch& batch);
  // Closes the columns.
  void close();
  void fill(std::span<const DefinedColumn> defined, Reading& reading);

 private:
  struct Stretch {
    ScratchFile::Extent extent;
    std::size_t rows;
  };

  void put_away();

  std::vector<TableColumn>& columns_;
  MemoryLimit memory_;
  const Run& run_;
  std::size_t held_rows_ = 0;
  std::unique_ptr<ScratchFile> file_;
  std::vector<Stretch> stretches_;
};

}  // namespace fb
