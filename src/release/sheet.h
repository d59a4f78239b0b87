#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/cells/cell_file.h"
#include "io/cells/xlsx_address.h"
#include "release/release_file.h"

namespace fb {

// The cells of one published table, with the titles and notes around it. Those of a workbook are as a reader
// sees them, so hidden rows and columns are not among them.
class Sheet {
 public:
  Sheet(const TableSpec& spec, const Run& run);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t rows() const { return grid_.size(); }
  [[nodiscard]] const GridRow& operator[](std::size_t row) const { return grid_[row]; }
  // Blank past the end of the row.
  [[nodiscard]] const std::string& text(std::size_t row, std::size_t column) const;
  // The spaces before the text.
  [[nodiscard]] std::size_t indent(std::size_t row, std::size_t column) const;
  // "t1.csv, cell B5".
  [[nodiscard]] std::string place(std::size_t row, std::size_t column) const {
    return place_of(grid_[row].line, column);
  }
  [[nodiscard]] std::string place_of(std::uint64_t line, std::size_t column) const;
  // The rows before and after the table's `lines`.
  [[nodiscard]] const Grid& cut_off() const { return cut_off_; }

  // The whole file if it is a workbook, and otherwise empty; and the name of the sheet that this is.
  [[nodiscard]] const std::string& workbook() const { return workbook_; }
  [[nodiscard]] const std::string& sheet_name() const { return sheet_name_; }
  // Where a cell is in the file, and the row and column of the cell that is there.
  [[nodiscard]] Address address(std::size_t row, std::size_t column) const;
  [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> find(Address at) const;

 private:
  void read_text(std::unique_ptr<ByteStream> bytes, const TableSpec& spec, const Run& run);
  void read_workbook(const TableSpec& spec, const Run& run);
  [[nodiscard]] std::size_t file_column(std::size_t column) const;

  std::string name_;
  Grid grid_;
  Grid cut_off_;
  std::vector<std::vector<std::size_t>> indents_;
  std::string workbook_;
  std::string sheet_name_;
  // The columns of a workbook that are shown.
  std::vector<std::size_t> columns_;
};

}  // namespace fb
