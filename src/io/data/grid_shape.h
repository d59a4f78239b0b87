#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "io/cells/cell_file.h"

// The evidence on which a layout is recognised.
namespace fb {

using Rows = std::span<const GridRow* const>;

// Shares of a sample.
inline constexpr double kNearlyAll = 0.9;
inline constexpr double kMost = 0.5;
inline constexpr double kSome = 0.2;
// Fewer rows say nothing by keeping to their columns.
inline constexpr std::size_t kTellingRows = 10;

// What some rows look like. Each figure from `same_width` on is a share, from 0 to 1.
struct GridShape {
  explicit GridShape(Rows rows);

  std::size_t rows = 0;
  // The most common number of cells, with and without the blanks and missing marks at the end.
  std::size_t usual_width = 0;
  std::size_t usual_extent = 0;
  std::size_t widest_extent = 0;
  std::size_t different_extents = 0;
  // Of the rows: those of the usual width, those of the usual extent, those with a blank before a name, and
  // those that hold some name twice.
  double same_width = 0;
  double same_extent = 0;
  double with_holes = 0;
  double with_repeats = 0;
  // Of the cells that are not blank: those whose name is in another cell too, those whose name is in another
  // column too, those that are numbers, and those that are yes/no or missing.
  double recurring = 0;
  double crossing = 0;
  double numeric = 0;
  double yes_no = 0;
};

// The share of the names in `row` that occur in `others`.
double share_found_in(const GridRow& row, Rows others);

// The names in one column, in order of first appearance, without the blank.
std::vector<std::string_view> different_cells(const Grid& rows, std::size_t column);

// Each value of the first column stands in one short run of rows, in which the second does not repeat.
bool runs_like_baskets(Rows rows, std::size_t first, std::size_t second);

// Those that are not blank.
std::vector<const GridRow*> filled_rows(const Grid& grid);

// Digits, with at most signs and points among them.
bool looks_numeric(std::string_view name);

}  // namespace fb
