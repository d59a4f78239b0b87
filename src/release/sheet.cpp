#include "release/sheet.h"

#include <algorithm>
#include <bitset>

#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"
#include "io/cells/indentation.h"
#include "io/cells/xlsx.h"
#include "io/cells/xlsx_view.h"
#include "io/input.h"

namespace fb {
namespace {

// Cleaned cells have lost their indentation, so it is measured on the raw ones.
struct IndentCollector {
  void cell(std::string_view raw) {
    if (const std::size_t first = raw.find_first_not_of(' '); first < raw.size() && raw[first] == '"')
      raw.remove_prefix(first + 1);
    indents.push_back(indent_width(raw));
  }
  static bool end_record(std::uint64_t /*lines*/) { return false; }

  std::vector<std::size_t> indents;
};

// Line by line, since a title need not have balanced quotes.
Grid lines_before(std::uint64_t end, const CellFile& file) {
  const std::string text = file.text->read_all(file.name, kMaxWholeFile);
  Grid grid;
  std::string_view rest = text;
  for (std::uint64_t number = file.line; number < end && !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(line.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
    if (line.empty()) continue;
    std::string record(line);
    if (std::ranges::count(record, '"') % 2 != 0) std::erase(record, '"');
    CellFile one{file.name, owning_stream(std::move(record)), file.separator};
    one.line = number;
    grid.append_range(read_grid(one));
  }
  return grid;
}

// A value that is veiled by a blank, or a 0 that is shown as a dash, is read as it is stored, unless the
// release says what that cover means. The ledger reports it either way.
const std::string& text_to_read(const ViewedCell& cell, const TableSpec& spec) {
  static const std::string blank;
  if (cell.veil == Veil::none || cell.veil == Veil::rule) return cell.text;
  if (cell.veil != Veil::colour && cell.veil != Veil::format) return blank;
  if (!cell.cover.empty() && cell.number != 0) return cell.cover;
  return spec.markers.contains(cell.cover) && (cell.number || !cell.cover.empty()) ? cell.cover : cell.text;
}

}  // namespace

Sheet::Sheet(const TableSpec& spec, const Run& run)
    : name_(spec.sheet.empty() ? spec.file : fmt::format("{} [{}]", spec.file, spec.sheet)) {
  std::unique_ptr<ByteStream> bytes = open_bytes(spec.path, run);
  if (is_workbook(*bytes)) {
    workbook_ = bytes->read_all(display_name(spec.path), kMaxWholeFile);
    read_workbook(spec, run);
  } else {
    read_text(std::move(bytes), spec, run);
  }
  const auto past = std::ranges::upper_bound(grid_, spec.last_line, {}, &GridRow::line);
  cut_off_.append_range(std::ranges::subrange(past, grid_.end()) | std::views::as_rvalue);
  grid_.erase(past, grid_.end());
}

void Sheet::read_text(std::unique_ptr<ByteStream> bytes, const TableSpec& spec, const Run& run) {
  ReadOptions options{.separator = spec.separator, .encoding = spec.encoding, .sheet = spec.sheet};
  std::string whole;
  if (spec.first_line > 1) {
    options.skip = spec.first_line - 1;
    whole = bytes->read_all(display_name(spec.path), kMaxGridBytes);
    bytes = memory_stream(whole);
  }
  CellFile file = open_cells(std::move(bytes), display_name(spec.path), options, run);
  if (spec.first_line > 1) {
    const ReadOptions from_start{.separator = std::string(1, file.separator), .encoding = spec.encoding};
    cut_off_ = lines_before(spec.first_line, open_cells(memory_stream(whole), file.name, from_start, run));
  }
  std::string raw = file.text->read_all(file.name, kMaxGridBytes);
  file.text = owning_stream(raw);
  grid_ = read_grid(file);
  raw.append(1, '\n').append(kScanPadding, '\0');
  std::size_t start = 0;
  for (const GridRow& row : grid_) {
    IndentCollector collector;
    scan_records({raw.data() + start, row.end_offset - start}, 1, file.separator, collector);
    while (!collector.indents.empty() && collector.indents.back() == 0) collector.indents.pop_back();
    indents_.push_back(collector.indents);
    start = row.end_offset;
  }
}

void Sheet::read_workbook(const TableSpec& spec, const Run& run) {
  Workbook book(workbook_, display_name(spec.path), run);
  StoredSheets sheets(book);
  const Workbook::Sheet* chosen = book.choose_sheet(spec.sheet, [&](const Workbook::Sheet& sheet) {
    return std::ranges::any_of(sheets[sheet].cells, [](const StoredCell& cell) {
      return cell.formula || !trim(cell.value.text).empty();
    });
  });
  if (chosen == nullptr) return;
  sheet_name_ = chosen->name;
  const StoredSheet& stored = sheets[*chosen];
  for (std::size_t column = 0; column < stored.hidden_columns.size(); ++column) {
    if (!stored.hidden_columns[column]) columns_.push_back(column);
  }
  Calculator calculator(sheets);
  std::uint64_t line = 0;
  std::size_t size = 0;
  const std::vector<ViewedCell> viewed = view_sheet(stored, book, calculator, run);
  // A column in which nothing can be seen is no part of the table.
  std::bitset<kMaxSheetColumns> in_sight;
  for (const ViewedCell& cell : viewed) {
    if (cell.veil == Veil::none || cell.veil == Veil::rule || !cell.cover.empty())
      in_sight.set(static_cast<std::size_t>(cell.stored->at.column));
  }
  for (const ViewedCell& cell : viewed) {
    const Address at = cell.stored->at;
    if (cell.uncalculated && cell.veil == Veil::none) book.fail_uncalculated(*chosen, at);
    const std::string& text = text_to_read(cell, spec);
    if (text.empty() || !in_sight[static_cast<std::size_t>(at.column)]) continue;
    for (; std::cmp_less_equal(line, at.row); ++line) {
      if (stored.hidden_rows.contains(static_cast<std::int32_t>(line))) continue;
      (line + 1 < spec.first_line ? cut_off_ : grid_).push_back({line + 1, {""}});
    }
    const auto column = static_cast<std::size_t>(
        std::ranges::lower_bound(columns_, static_cast<std::size_t>(at.column)) - columns_.begin());
    std::vector<std::string>& cells = (line < spec.first_line ? cut_off_ : grid_).back().cells;
    size += column + 1 - cells.size();
    if (size > kMaxGridCells)
      fail("{}: a file of this kind may have at most {} cells", name_, grouped_text(kMaxGridCells));
    cells.resize(column + 1);
    cells[column] = text;
    indents_.resize(grid_.size());
    if (cell.indent == 0 || grid_.empty()) continue;
    indents_.back().resize(column + 1);
    indents_.back()[column] = cell.indent;
  }
}

const std::string& Sheet::text(std::size_t row, std::size_t column) const {
  static const std::string blank;
  return column < grid_[row].cells.size() ? grid_[row].cells[column] : blank;
}

std::size_t Sheet::indent(std::size_t row, std::size_t column) const {
  return column < indents_[row].size() ? indents_[row][column] : 0;
}

std::size_t Sheet::file_column(std::size_t column) const {
  return column < columns_.size() ? columns_[column] : column;
}

std::string Sheet::place_of(std::uint64_t line, std::size_t column) const {
  return fmt::format("{}, cell {}{}", name_, column_name(file_column(column)), line);
}

Address Sheet::address(std::size_t row, std::size_t column) const {
  return {static_cast<std::int32_t>(grid_[row].line) - 1, static_cast<std::int32_t>(file_column(column))};
}

std::optional<std::pair<std::size_t, std::size_t>> Sheet::find(Address at) const {
  const auto row =
      std::ranges::lower_bound(grid_, static_cast<std::uint64_t>(at.row) + 1, {}, &GridRow::line);
  const auto column = std::ranges::lower_bound(columns_, static_cast<std::size_t>(at.column));
  if (row == grid_.end() || column == columns_.end()) return std::nullopt;
  const std::pair<std::size_t, std::size_t> found(row - grid_.begin(), column - columns_.begin());
  return address(found.first, found.second) == at ? std::optional(found) : std::nullopt;
}

}  // namespace fb
