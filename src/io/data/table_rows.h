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
  // `unit` is what the source's lines are called.
  TableRows(std::vector<TableColumn>& columns, std::string_view unit, MemoryLimit memory, const Run& run)
      : columns_(columns), unit_(unit), memory_(memory), run_(run) {}

  void append(const Batch& batch);
  // Closes the columns.
  void close();
  void fill(std::span<const DefinedColumn> defined, Reading& reading);

 private:
  struct Stretch {
    ScratchFile::Extent extent;
    std::size_t rows;
  };

  // From `row` on, the rows are on consecutive lines.
  struct Jump {
    std::uint64_t row;
    std::uint64_t line;
  };

  void put_away();
  void note_lines(const Batch& batch);
  [[nodiscard]] std::string place(std::uint64_t row) const;

  std::vector<TableColumn>& columns_;
  std::string_view unit_;
  MemoryLimit memory_;
  const Run& run_;
  std::size_t held_rows_ = 0;
  // For the first `placed_rows_` rows.
  std::vector<Jump> jumps_;
  std::uint64_t placed_rows_ = 0;
  std::unique_ptr<ScratchFile> file_;
  std::vector<Stretch> stretches_;
};

}  // namespace fb
