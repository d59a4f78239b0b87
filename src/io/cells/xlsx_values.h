// A workbook's stored values as text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/cells/xlsx_format.h"

namespace fb {

// Which day a serial number is.
enum class DateSystem : std::uint8_t {
  excel_1900,  // 1 is 1 January 1900, and 60 a 29 February that never was
  true_1900,   // the same from March 1900 on, but without that day
  from_1904,
};

// Nothing unless all the text is one finite number.
std::optional<double> stored_number(std::string_view text);

// To Excel's 15 digits, whatever the format rounds to. Dates and times are in ISO form.
std::string number_cell_text(std::string_view stored, const NumberFormat& format, DateSystem dates);

// The same for a date that is stored in ISO form, as the strict format does.
std::string iso_cell_text(std::string_view stored, const NumberFormat& format);

// Undoes the escapes such as _x000D_.
std::string string_cell_text(std::string_view stored);

}  // namespace fb
