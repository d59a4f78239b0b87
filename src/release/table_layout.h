#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "release/table_header.h"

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

  HeaderRows header{};
  // One for each of TableSpec::rows.
  std::vector<std::size_t> label_columns;
  std::vector<FigureColumn> figures;
  std::optional<std::size_t> status;
  // The rows of figures, and the headings among them.
  std::vector<std::size_t> body;
  std::vector<std::string> notes;
  // The rows that are neither header nor body, and have not been left out by name.
  std::vector<std::size_t> outside;
  // What TableSpec::ignore leaves out, with the name that it has there.
  StringMap<std::vector<std::size_t>> ignored_rows;
  std::map<std::size_t, std::string> ignored_columns;
  // What `select` and `percent_of` leave out.
  std::vector<std::size_t> unselected_rows;
  std::vector<std::size_t> set_aside_columns;
};

TableLayout find_layout(const Sheet& sheet, const TableSpec& spec, const Run& run);

}  // namespace fb
