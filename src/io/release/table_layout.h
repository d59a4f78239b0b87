#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/release/table_header.h"

namespace fb {

// Where the parts of a table stand in its sheet. Rows and columns are the sheet's.
struct TableLayout {
  struct Heading {
    std::string text;
    std::size_t row;
    std::size_t column;
  };
  struct FigureColumn {
    std::size_t column;
    std::optional<std::size_t> percent{};
    // One for each of TableSpec::columns.
    std::vector<Heading> headings{};
  };

  // One for each of TableSpec::rows.
  std::vector<std::size_t> label_columns;
  std::vector<FigureColumn> figures;
  std::optional<std::size_t> status;
  // The rows of figures, and the headings among them.
  std::vector<std::size_t> body;
  std::vector<std::string> notes;
};

TableLayout find_layout(const Sheet& sheet, const TableSpec& spec, const Run& run);

}  // namespace fb
