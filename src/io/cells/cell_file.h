#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "freqbound/types/read_options.h"
#include "io/byte_stream.h"
#include "io/cells/cell_text.h"
#include "io/cells/scanner.h"

namespace fb {

using freqbound::ReadOptions;

inline constexpr std::size_t kMaxRecordBytes = std::size_t{64} << 20;
inline constexpr std::size_t kMaxColumns = 1'000'000;
// For a file that is held as a Grid.
inline constexpr std::size_t kMaxGridBytes = std::size_t{64} << 20;
inline constexpr std::size_t kMaxGridCells = 20'000'000;

struct GridRow {
  // From 1; in a workbook, the row number.
  std::uint64_t line = 0;
  // Cleaned, so a blank is empty.
  std::vector<std::string> cells;
  // Where it ends in the text that was scanned, and the line after it.
  std::size_t end_offset = 0;
  std::uint64_t next_line = 0;

  // Up to and with the last cell that is not blank.
  [[nodiscard]] std::size_t extent() const;
  [[nodiscard]] std::size_t filled() const;
  // The row must not be blank.
  [[nodiscard]] const std::string& first_name() const;
};

// With its blank rows.
using Grid = std::vector<GridRow>;

// Delimited text or a sheet of a workbook, open for reading.
struct CellFile {
  std::string name;
  std::unique_ptr<ByteStream> text;
  char separator = ',';
  // No separator occurs in the first lines, so this one is only the usual one for the file's name.
  bool separator_assumed = false;
  // A sheet's rows end at their last cell, so a short row is no sign of anything.
  bool sheet = false;
  CellStyle style = CellStyle::csv;
  // The line that `text` gives next.
  std::uint64_t line = 1;

  // The next rows, which stay unread: about `cells` cells, but enough rows to judge the file by.
  [[nodiscard]] Grid sample(std::size_t cells) const;
  // Reads up to the end of `row`, which is of the latest sample.
  void skip_through(const GridRow& row);
  // Throws the InputError for a scan that stopped at a bad quote on line `at`.
  [[noreturn]] void fail_quote(std::uint64_t at) const;
};

// Uses the options `separator`, `encoding`, `sheet` and `skip`.
CellFile open_cells(const std::string& path, const ReadOptions& options, const Run& run);
CellFile open_cells(std::unique_ptr<ByteStream> bytes, std::string name, const ReadOptions& options,
                    const Run& run);

// All the cells of a small file, such as a published table.
Grid read_grid(const CellFile& file);

}  // namespace fb
