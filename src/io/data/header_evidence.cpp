#include "io/data/header_evidence.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <vector>

#include "base/text.h"
#include "io/data/column_names.h"

namespace fb {
namespace {

constexpr std::string_view kDigitRun = "9";

// With 9 for each run of digits, so that dates, prices and codes such as C1042 each have one form.
std::string pattern_of(std::string_view cell) {
  if (cell_number(cell) || is_grouped(cell, ',')) return std::string(kDigitRun);
  std::string form;
  for (const char c : cell) {
    if (!is_digit(c) || !form.ends_with(kDigitRun)) form += is_digit(c) ? kDigitRun[0] : c;
  }
  return form;
}

bool is_year(const Rational& number) { return number.is_whole() && number >= 1800 && number <= 2200; }

struct SampledColumn {
  SampledColumn(Rows rows, std::size_t place) {
    for (const GridRow* row : rows) {
      if (place >= row->cells.size()) continue;
      const std::string& cell = row->cells[place];
      if (cell.empty() || is_usual_missing_mark(cell)) continue;
      cells.push_back(cell);
      different.insert(cell);
      if (std::optional<Rational> number = cell_number(cell)) numbers.push_back(std::move(*number));
    }
  }

  [[nodiscard]] double share(auto test) const {
    return static_cast<double>(std::ranges::count_if(cells, test)) / static_cast<double>(cells.size());
  }
  [[nodiscard]] bool is_numeric() const { return !cells.empty() && numbers.size() == cells.size(); }
  [[nodiscard]] bool repeats() const { return 2 * different.size() <= cells.size(); }

  std::vector<std::string_view> cells;
  std::set<std::string_view> different;
  std::vector<Rational> numbers;
};

enum class Likeness : std::uint8_t { name, unlike, unknown, value };

// `series` says that the cell is one of several numbers that could be names.
Likeness likeness(const std::string& cell, const SampledColumn& column, bool series) {
  if (cell.empty() || column.cells.empty() || is_usual_missing_mark(cell)) return Likeness::unknown;
  if (const std::optional<Rational> number = cell_number(cell); number && column.is_numeric()) {
    return series && !std::ranges::all_of(column.numbers, is_year) ? Likeness::unlike : Likeness::value;
  }
  if (column.different.contains(cell)) return Likeness::value;
  if (names_identifier(cell) || names_basket(cell) || names_item(cell)) return Likeness::name;
  if (has_digit(cell)) {
    const std::string form = pattern_of(cell);
    if (column.share([&](std::string_view other) { return pattern_of(other) == form; }) >= 0.2)
      return column.repeats() ? Likeness::unknown : Likeness::value;
  }
  if (column.is_numeric() || (!has_digit(cell) && column.share(has_digit) >= 0.9)) return Likeness::name;
  if (cell.contains('@') && column.share([](std::string_view other) { return other.contains('@'); }) >= 0.9)
    return Likeness::value;
  return column.repeats() ? Likeness::unlike : Likeness::unknown;
}

// As in country,2019,2020 or region,1,2,3.
bool has_series(std::span<const std::string> top) {
  std::vector<Rational> numbers;
  for (const std::string& cell : top) {
    if (std::optional<Rational> number = cell_number(cell)) numbers.push_back(std::move(*number));
  }
  const auto follows = [](const auto& pair) { return std::get<1>(pair) == std::get<0>(pair) + 1; };
  return std::ranges::all_of(numbers, is_year) ||
         (numbers.size() > 2 && std::ranges::all_of(numbers | std::views::pairwise, follows));
}

}  // namespace

bool reads_as_record(std::span<const std::string> top, Rows body) {
  // A pivot has no name above the names of its rows, and may have item numbers above the rest.
  const auto is_fraction = [](const std::string& cell) { return !cell_number(cell).value_or(0).is_whole(); };
  if (top.empty() || (top[0].empty() && std::ranges::none_of(top, is_fraction))) return false;
  const bool series = has_series(top);
  std::ptrdiff_t lead = 0;
  std::ptrdiff_t values = 0;
  for (const auto& [place, cell] : std::views::enumerate(top)) {
    const Likeness found = likeness(cell, SampledColumn(body, static_cast<std::size_t>(place)), series);
    if (found == Likeness::name) return false;
    values += found == Likeness::value ? 1 : 0;
    lead += found == Likeness::value ? 1 : found == Likeness::unlike ? -1 : 0;
  }
  // A record may well have one rare value.
  return lead > 0 || (lead == 0 && values > 0 && std::ranges::any_of(top, looks_numeric));
}

bool has_typed_columns(Rows rows, bool spaced) {
  const auto all_whole = [](const GridRow* row) {
    return std::ranges::all_of(row->cells | std::views::join, is_digit);
  };
  if (spaced && std::ranges::all_of(rows, all_whole)) return false;
  bool numbers = false;
  bool words = false;
  bool unique = false;
  bool repeating = false;
  std::vector<std::pair<Rational, Rational>> ranges;
  for (std::size_t place = 0; place < rows[0]->cells.size(); ++place) {
    const SampledColumn column(rows, place);
    if (column.cells.empty()) continue;
    if (column.is_numeric()) {
      if (!std::ranges::all_of(column.numbers, &Rational::is_whole)) return true;
      const auto [least, most] = std::ranges::minmax(column.numbers);
      ranges.emplace_back(least, most);
    }
    numbers = numbers || column.is_numeric();
    words = words || column.numbers.empty();
    unique = unique || column.different.size() == rows.size();
    repeating = repeating || column.repeats();
  }
  const bool apart = !ranges.empty() && std::ranges::min(ranges | std::views::values) <
                                            std::ranges::max(ranges | std::views::keys);
  return (numbers && words) || (!spaced && rows.size() >= kTellingRows && ((unique && repeating) || apart));
}

}  // namespace fb
