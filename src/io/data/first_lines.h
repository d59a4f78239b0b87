#pragma once

#include <string_view>
#include <vector>

#include "base/errors.h"
#include "io/data/grid_shape.h"

namespace fb {

// The sample from which a file's layout is recognised. A `row` is a place in `rows`.
struct FirstLines {
  static constexpr std::size_t kCells = 4000;

  FirstLines(const CellFile& source, const ReadOptions& options)
      : file(source),
        skip_given(options.skip.has_value()),
        grid(file.sample(kCells)),
        rows(filled_rows(grid)) {}
  FirstLines(const FirstLines&) = delete;
  FirstLines& operator=(const FirstLines&) = delete;

  [[nodiscard]] Rows below(std::size_t row) const { return Rows(rows).subspan(row + 1); }
  [[nodiscard]] bool blank_follows(std::size_t row) const {
    return row + 1 < rows.size() && rows[row + 1] != rows[row] + 1;
  }
  [[nodiscard]] bool is_comment(const GridRow& line) const {
    return line.first_name().starts_with("# ") || (line.first_name() == "#" && file.separator == kSpaces);
  }
  // How many there are at the top.
  [[nodiscard]] std::size_t comments() const {
    std::size_t count = 0;
    while (!skip_given && count < rows.size() && is_comment(*rows[count])) ++count;
    return count;
  }
  [[noreturn]] void ask(std::size_t row, std::string_view doubt, std::string_view advice) const {
    fail("{}, line {}: {}; {}", file.name, rows[row]->line, doubt, advice);
  }

  const CellFile& file;
  // Then the user has said where the data starts.
  bool skip_given;
  Grid grid;
  // Those that are not blank.
  std::vector<const GridRow*> rows;
};

}  // namespace fb
