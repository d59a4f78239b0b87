#pragma once

#include <optional>
#include <string>

#include "release/table_layout.h"

namespace fb {

// What one cell says of the true count.
struct Figure {
  std::string text;
  // From a marker, or else before rounding is allowed for.
  Range count{};
  bool marked = false;
  // The count that is printed.
  std::optional<std::int64_t> shown{};
  // The markers and flags that it has.
  std::vector<std::string> markers{};
  // From a percentage beside it.
  std::optional<Range> share{};
};

// Applies a table's markers. Whatever they do not explain is an InputError that names the cell.
class FigureReader {
 public:
  FigureReader(const Sheet& sheet, const TableLayout& layout, const TableSpec& spec);

  [[nodiscard]] bool is_blank(std::size_t row) const;
  [[nodiscard]] Figure read(std::size_t row, const TableLayout::FigureColumn& column) const;
  // The text of the percentage beside the count, or in its place.
  [[nodiscard]] std::string_view percentage(std::size_t row, const TableLayout::FigureColumn& column) const;
  // Set if percentages are read.
  [[nodiscard]] std::optional<std::uint64_t> percent_decimals() const { return decimals_; }

 private:
  [[nodiscard]] const std::pair<std::string, std::optional<Range>>* find_marker(std::string_view text) const;
  [[noreturn]] void refuse_marker(std::string_view text, std::size_t row, std::size_t column) const;
  void read_count(std::string_view text, std::size_t row, std::size_t column, Figure& figure) const;
  [[nodiscard]] std::optional<Range> read_share(std::string_view text, std::size_t row,
                                                std::size_t column) const;

  const Sheet& sheet_;
  const TableLayout& layout_;
  const TableSpec& spec_;
  std::optional<std::uint64_t> decimals_;
};

}  // namespace fb
