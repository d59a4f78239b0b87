#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fb {

// Excel's own limits.
inline constexpr std::int32_t kMaxSheetRows = 1 << 20;
inline constexpr std::int32_t kMaxSheetColumns = 1 << 14;

// A cell of a sheet, counted from 0, or the way from one cell to another.
struct Address {
  std::int32_t row = 0;
  std::int32_t column = 0;

  friend Address operator+(Address a, Address b) { return {a.row + b.row, a.column + b.column}; }
  friend Address operator-(Address a, Address b) { return {a.row - b.row, a.column - b.column}; }
  friend auto operator<=>(const Address&, const Address&) = default;
};

// A rectangle of cells, with both corners.
struct Area {
  Address first;
  Address last;

  [[nodiscard]] bool contains(Address at) const {
    return first.row <= at.row && at.row <= last.row && first.column <= at.column && at.column <= last.column;
  }
};

// B4, $B$4:C9, B:C or 4:9. `shift` moves the parts that have no $, as copying a formula does.
std::optional<Area> parse_area(std::string_view text, Address shift = {});
// Areas with spaces between them.
std::vector<Area> parse_areas(std::string_view text);

// "AB" and "AB12".
std::string column_name(std::size_t column);
std::string cell_name(Address at);

}  // namespace fb
