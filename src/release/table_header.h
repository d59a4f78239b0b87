#pragma once

#include <optional>
#include <string_view>

#include "release/sheet.h"

namespace fb {

// The first and last row of the header, below any titles.
struct HeaderRows {
  std::size_t first;
  std::size_t last;
  // Past any empty columns and row numbers.
  std::size_t first_column;
};

HeaderRows find_header(const Sheet& sheet, const TableSpec& spec);

std::optional<std::size_t> column_headed(const GridRow& row, std::string_view header);
// From this column on, it has only headings such as "n" and "%".
bool is_measure_row(const GridRow& row, std::size_t from);

}  // namespace fb
