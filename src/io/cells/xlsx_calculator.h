// Libraries that write workbooks leave formulae for the spreadsheet to calculate, and conditional formats are
// never stored calculated. This works out the arithmetic, comparisons and few functions that tables use.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>

#include "io/cells/xlsx_sheet.h"

namespace fb {

// A blank, a number or text. Truth is 1 or 0. An error, or whatever we cannot work out, is NaN.
using CellValue = std::variant<std::monostate, double, std::string>;

struct Calculation {
  CellValue value;
  // If an IF chose text: the number that it would have given otherwise.
  std::optional<double> withheld{};

  // Nothing unless it is a number that is known.
  [[nodiscard]] std::optional<double> number() const;
};

class Calculator {
 public:
  explicit Calculator(StoredSheets& sheets) : sheets_(sheets) {}

  // `shift` is the way from the cell that the formula was written for.
  Calculation calculate(std::string_view formula, const StoredSheet& sheet, Address shift);
  // Of the cell's own formula.
  Calculation calculate(const StoredCell& cell, const StoredSheet& sheet);
  // Whether the cell has a formula, and what it stores is nothing or may only hold the place.
  [[nodiscard]] bool is_uncalculated(const StoredCell& cell) const;
  // What is stored, or else calculated.
  CellValue value_of(const StoredCell& cell, const StoredSheet& sheet);

 private:
  class Evaluation;

  StoredSheets& sheets_;
  std::map<const StoredCell*, CellValue> calculated_;
  std::size_t depth_ = 0;
};

}  // namespace fb
