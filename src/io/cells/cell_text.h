#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/number_text.h"

// What the text of a cell means.
namespace fb {

enum class CellStyle : std::uint8_t {
  csv,       // may be in quotes; stray spaces and control characters mean nothing
  verbatim,  // as append_csv() wrote it: all that is in quotes counts
  value,     // from memory, so never in quotes; otherwise like csv
};

// The name that a cell holds, in Unicode's form NFC. Empty for a blank. Bad UTF-8 is an InputError.
std::string clean_cell(std::string_view raw, CellStyle style);

// A quick test: if true, clean_cell() would change nothing.
bool is_clean(std::string_view raw);

// A quick test for a cell with nothing but spaces and quotes, or the mark with which DOS ends a file.
inline bool is_blank_cell(std::string_view raw) {
  if (!raw.empty() && static_cast<unsigned char>(raw[0]) > '"') return false;
  const std::size_t first = raw.find_first_not_of(" \t\x1A\x1C");
  return first == std::string_view::npos ||
         raw.substr(first, raw.find_last_not_of(" \t") + 1 - first) == "\"\"";
}

// For text that may be a name: a code such as 12E45678 is no number, rather than one past the limits.
std::optional<WrittenNumber> number_within_limits(std::string_view text);

// The exact value of 12, -0.5, 1e3, 1/3 or 5%, and of 2,5 or 1,234.5. Nothing for 1,234, which is ambiguous.
std::optional<Rational> cell_number(std::string_view name);

// Whether `whole` is digits with `mark` before each group of three.
bool is_grouped(std::string_view whole, char mark);

// What to add to "is not a number".
std::string_view number_hint(std::string_view name);

// The meaning of 0 and 1, also as 1.0 or 1.00e+00, and of true and false in any letter case.
std::optional<bool> cell_truth(std::string_view name);

// NA, N/A, NaN, null, ? and a spreadsheet's errors.
std::span<const std::string_view> usual_missing_marks();
bool is_usual_missing_mark(std::string_view name);

// Those, and the None that Python prints. Any of them may fill up a short row.
inline bool may_be_padding(std::string_view name) { return name == "None" || is_usual_missing_mark(name); }

}  // namespace fb
