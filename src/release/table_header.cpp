#include "release/table_header.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <span>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "release/wording.h"

namespace fb {
namespace {

bool has_figure(const GridRow& row, std::size_t from) {
  return from < row.cells.size() &&
         std::ranges::any_of(std::span(row.cells).subspan(from), looks_like_figure);
}

// The extent that most rows of figures have.
std::size_t usual_width(const Sheet& sheet) {
  std::map<std::size_t, std::size_t> rows_by_width;
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    if (sheet[row].filled() > 1 && !sheet.text(row, 0).ends_with(':'))
      rows_by_width[sheet[row].extent()] += has_figure(sheet[row], 1) ? 4 : 1;
  }
  if (rows_by_width.empty())
    fail("{}: no table was found, since no row has more than one cell", sheet.name());
  return std::ranges::max_element(rows_by_width, {},
                                  [](const auto& entry) { return std::pair(entry.second, entry.first); })
      ->first;
}

// At least this many figures, which are not years or a numbering.
bool holds_counts(const GridRow& row, std::size_t least) {
  const auto figures =
      row.cells | std::views::drop(1) | std::views::filter(is_stray_figure) | std::ranges::to<std::vector>();
  const bool numbering =
      figures.size() > 1 && std::ranges::all_of(figures | std::views::pairwise, [](const auto& pair) {
        return parse_count(std::get<0>(pair)).transform([](const Integer& number) { return number + 1; }) ==
               parse_count(std::get<1>(pair));
      });
  return figures.size() >= least && !numbering;
}

// pandas and R number the rows in a column with no header.
bool numbers_rows(const Sheet& sheet, std::size_t header, std::size_t column) {
  if (!sheet.text(header, column).empty() || sheet.text(header, column + 1).empty()) return false;
  std::optional<Integer> next;
  for (std::size_t row = header + 1; row < sheet.rows() && sheet[row].filled() > 1; ++row) {
    const std::optional<Integer> number = parse_count(sheet.text(row, column));
    if (!number || (next ? *number != *next : *number > 1)) return false;
    next = *number + 1;
  }
  return next && !looks_like_figure(sheet.text(header + 1, column + 1));
}

// Below a corner that names the columns' attribute, pandas names the rows' in a row of its own.
bool names_rows(const Sheet& sheet, const TableSpec& spec, const HeaderRows& header, std::size_t row) {
  const std::size_t past_labels = header.first_column + spec.rows.size();
  if (spec.columns.empty() || spec.rows.empty() || sheet[row].extent() > past_labels) return false;
  const auto same = [](const std::string& a, const std::string& b) {
    return !b.empty() && likeness_key(a) == likeness_key(b);
  };
  return same(sheet.text(row, header.first_column), spec.rows[0]) ||
         same(sheet.text(header.last, past_labels - 1), spec.columns.back());
}

}  // namespace

std::optional<std::size_t> column_headed(const GridRow& row, std::string_view header) {
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (row.cells[column] == header || equal_ignoring_case(plain_label(row.cells[column]), header))
      return column;
  }
  return std::nullopt;
}

bool is_measure_row(const GridRow& row, std::size_t from) {
  const auto cells = std::span(row.cells).first(row.extent()).subspan(std::min(from, row.extent()));
  return std::ranges::any_of(cells, is_count_heading) &&
         std::ranges::all_of(cells, [](const std::string& cell) {
           return cell.empty() || is_count_heading(cell) || is_percent_heading(cell);
         });
}

HeaderRows find_header(const Sheet& sheet, const TableSpec& spec) {
  const std::size_t width = usual_width(sheet);
  const std::string& known = spec.row_headers.empty() ? spec.value : spec.row_headers[0];
  std::optional<std::size_t> first;
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    if (sheet[row].extent() < width || sheet.text(row, 0).ends_with(':') ||
        sheet.text(row, 0).starts_with("# "))
      continue;
    if (sheet[row].filled() == 1 && width > 2) continue;
    const bool figures = has_figure(sheet[row], 1);
    if (first && figures) break;
    // A title with commas in it is as wide as a header, but stands apart or lacks the names.
    const bool named = !known.empty() && column_headed(sheet[row], known);
    if (!first || named ||
        (sheet[row - 1].filled() == 0 && sheet[*first].filled() > 0 &&
         !spec.markers.contains(sheet.text(row, width - 1))))
      first = row;
    if (named || figures) break;
  }
  if (!first)
    fail("{}: no header was found; give the lines of the table, as in lines = \"4..20\"", sheet.name());

  // A header with a blank at its end is narrower than the rows below it.
  if (*first > 0 && known.empty() && sheet[*first - 1].filled() > 1 &&
      (sheet[*first - 1].extent() + 1 == width ||
       (sheet[*first - 1].extent() < width && sheet[*first - 1].cells.size() >= width &&
        !sheet.text(*first - 1, 0).empty() && 2 * sheet[*first - 1].extent() > width)) &&
      holds_counts(sheet[*first], spec.columns.empty() ? 2 : 1))
    --*first;

  HeaderRows header{*first, *first, SIZE_MAX};
  for (std::size_t row = *first; row < sheet.rows(); ++row) {
    const std::vector<std::string>& cells = sheet[row].cells;
    if (sheet[row].filled() < 2 && row != *first) continue;
    header.first_column = std::min(
        header.first_column,
        static_cast<std::size_t>(std::ranges::find_if_not(cells, &std::string::empty) - cells.begin()));
  }
  if (numbers_rows(sheet, *first, header.first_column)) ++header.first_column;
  const std::size_t past_labels = header.first_column + std::max<std::size_t>(spec.rows.size(), 1);
  // Merged cells above a row of "n" and "%" end early too.
  if (is_measure_row(sheet[*first], past_labels) && *first > 0 && sheet[*first - 1].filled() > 1 &&
      std::ranges::count_if(sheet[*first].cells, is_count_heading) > 1)
    --header.first;
  for (std::size_t row = header.last + 1; row < sheet.rows(); ++row) {
    const GridRow& next = sheet[row];
    if (next.filled() == 0) continue;
    const bool unlabelled = !spec.columns.empty() && !spec.rows.empty() && spec.row_headers.empty() &&
                            sheet.text(row, header.first_column).empty() && !has_figure(next, past_labels);
    const bool owed = row < header.first + spec.columns.size() &&
                      (header.first == 0 || sheet[header.first - 1].extent() <= past_labels);
    if (!is_measure_row(next, past_labels) && !owed && !unlabelled && !names_rows(sheet, spec, header, row))
      break;
    header.last = row;
  }
  return header;
}

}  // namespace fb
