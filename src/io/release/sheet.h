#pragma once

#include <string>
#include <vector>

#include "io/cells/cell_file.h"
#include "io/release/release_file.h"

namespace fb {

// The cells of one published table, with the titles and notes around it.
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

 private:
  std::string name_;
  Grid grid_;
  Grid cut_off_;
  std::vector<std::vector<std::size_t>> indents_;
};

}  // namespace fb
