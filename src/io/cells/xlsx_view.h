// What a person sees who opens a sheet, beside what its cells hold.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/cells/xlsx_calculator.h"

namespace fb {

// What keeps a cell's value from being seen.
enum class Veil : std::uint8_t {
  none,
  row,     // its row is hidden
  column,  // its column is
  merge,   // a merged cell covers it
  colour,  // it is in the colour of its background, or tiny
  format,  // a number format shows something else
  rule,    // a conditional format may do either, on a condition that we cannot work out
};

struct ViewedCell {
  const StoredCell* stored;
  // Its value as it would be shown without a veil, but with any decimals that the format rounds away. Raised
  // numbers of footnotes are left out.
  std::string text{};
  Veil veil = Veil::none;
  // What a format shows instead.
  std::string cover{};
  // The runs of its text that cannot be seen, if others can.
  std::string unseen{};
  // In spaces.
  std::size_t indent = 0;
  // Its value, if that is a number and no date.
  std::optional<double> number{};
  // It has a formula whose result is neither stored nor within our reach.
  bool uncalculated = false;
};

// In the order of the sheet's cells.
std::vector<ViewedCell> view_sheet(const StoredSheet& sheet, const Workbook& book, Calculator& calculator,
                                   const Run& run);

}  // namespace fb
