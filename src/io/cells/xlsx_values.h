#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// A workbook's stored values as the text that its CSV export would hold.
namespace fb {

// What a number format does to the meaning of a number. Rounding and grouping are left out.
struct NumberFormat {
  enum class Kind : std::uint8_t { plain, percent, date, time };

  Kind kind = Kind::plain;
  // The format 0000 shows the number 71 as the code 0071.
  std::size_t least_digits = 0;
};

NumberFormat builtin_number_format(std::size_t id);
NumberFormat parse_number_format(std::string_view code);

// To Excel's 15 digits. Dates are in ISO form; `from_1904` is the workbook's date system.
std::string number_cell_text(std::string_view stored, NumberFormat format, bool from_1904);

// Undoes the escapes such as _x000D_.
std::string string_cell_text(std::string_view stored);

}  // namespace fb
