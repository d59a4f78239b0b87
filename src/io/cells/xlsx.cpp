#include "io/cells/xlsx.h"

#include <algorithm>
#include <map>
#include <utility>

#include "io/cells/cell_text.h"
#include "io/cells/xlsx_workbook.h"
#include "io/escape.h"
#include "io/input.h"

namespace fb {
namespace {

// The rows of totals that end a sheet's tables, in the sense of Excel's Insert > Table. They are not data.
std::vector<Area> find_totals(Package& package, const Workbook::Sheet& sheet) {
  std::vector<Area> totals;
  for (const Package::Link& link : package.links(sheet.part)) {
    if (link.kind != "table" || !package.archive().contains(link.part)) continue;
    package.read(link.part, {[&](const XmlElement& element) {
                   if (element.name != "table" || element.number("totalsRowCount") == 0) return;
                   if (const std::optional<Area> area = parse_area(element["ref"]))
                     totals.push_back({{area->last.row, area->first.column}, area->last});
                 }});
  }
  return totals;
}

class CsvWriter {
 public:
  // Each row that holds anything gets the value of the merged cells that reach down into it.
  CsvWriter(ZipArchive& archive, std::vector<Area> merges) : archive_(archive), waiting_(std::move(merges)) {
    std::ranges::sort(waiting_, std::ranges::greater(), &Area::first);
  }

  void add(Address at, std::string text) {
    if (at.row != next_.row) {
      fill_before(kMaxSheetColumns);
      csv_.append(static_cast<std::size_t>(at.row - next_.row), '\n');
      next_ = {at.row, 0};
      commas_ = 0;
    }
    fill_before(at.column + 1);
    if (at.column < next_.column) return;
    write(at.column, text);
    while (!waiting_.empty() && waiting_.back().first < at) waiting_.pop_back();
    if (!waiting_.empty() && waiting_.back().first == at)
      open_[at.column] = {waiting_.back().last.row, std::move(text)};
  }

  std::string finish() && {
    fill_before(kMaxSheetColumns);
    return std::move(csv_);
  }

 private:
  struct Merged {
    std::int32_t last_row;
    std::string text;
  };

  void fill_before(std::int32_t column) {
    for (auto merged = open_.lower_bound(next_.column); merged != open_.end() && merged->first < column;) {
      if (merged->second.last_row < next_.row) {
        merged = open_.erase(merged);
        continue;
      }
      archive_.charge(merged->second.text.size());
      write(merged->first, merged->second.text);
      ++merged;
    }
  }

  void write(std::int32_t column, std::string_view text) {
    const auto commas = static_cast<std::size_t>(column - std::exchange(commas_, column));
    archive_.charge(commas);
    csv_.append(commas, ',');
    append_csv(csv_, text);
    next_.column = column + 1;
  }

  ZipArchive& archive_;
  std::string csv_;
  Address next_;
  std::int32_t commas_ = 0;
  // The merges that have yet to start, last first, and by column those that have.
  std::vector<Area> waiting_;
  std::map<std::int32_t, Merged> open_;
};

// The merges are listed after the cells, so a sheet that has any is read a second time.
std::string csv_of(Workbook& book, const Workbook::Sheet& sheet, const std::vector<Area>& known_merges = {}) {
  const std::vector<Area> totals = find_totals(book.package(), sheet);
  CsvWriter writer(book.package().archive(), known_merges);
  std::vector<Area> merges;
  std::optional<Address> first_formula;
  bool calculated = !book.awaits_calculation();
  const auto take = [&](const StoredCell& cell) {
    if (std::ranges::any_of(totals, [&](const Area& area) { return area.contains(cell.at); })) return;
    if (cell.formula) {
      if (cell.type == StoredCell::Type::blank) book.fail_uncalculated(sheet, cell.at);
      first_formula = first_formula.value_or(cell.at);
      calculated = calculated || cell.value.text != "0";
    }
    std::string text = clean_cell(book.text_of(cell), CellStyle::value);
    // A number format may pad any number of cells.
    book.package().archive().charge(text.size() - std::min(text.size(), cell.value.text.size()));
    if (!text.empty()) writer.add(cell.at, std::move(text));
  };
  book.read_cells(sheet, take, {[&](const XmlElement& element) {
                    const auto area = element.name == "mergeCell" ? parse_area(element["ref"]) : std::nullopt;
                    if (area && area->last.row > area->first.row) merges.push_back(*area);
                  }});
  if (first_formula && !calculated) book.fail_uncalculated(sheet, *first_formula);
  return merges.empty() || !known_merges.empty() ? std::move(writer).finish() : csv_of(book, sheet, merges);
}

}  // namespace

std::unique_ptr<ByteStream> sheet_as_csv(std::string_view workbook, const std::string& name,
                                         const std::string& sheet, const Run& run) {
  Workbook book(workbook, name, run);
  std::string csv;
  const Workbook::Sheet* chosen = book.choose_sheet(sheet, [&](const Workbook::Sheet& each) {
    std::string own = csv_of(book, each);
    if (own.empty()) return false;
    csv = std::move(own);
    return true;
  });
  return owning_stream(sheet.empty() ? std::move(csv) : csv_of(book, *chosen));
}

std::vector<std::string> visible_sheets(ByteStream& bytes, const std::string& name, const Run& run) {
  if (!is_workbook(bytes)) return {};
  const std::string workbook = bytes.read_all(name, kMaxWholeFile);
  const Workbook book(workbook, name, run);
  std::vector<std::string> names;
  for (const Workbook::Sheet& sheet : book.sheets()) {
    if (sheet.visible) names.push_back(sheet.name);
  }
  return names;
}

}  // namespace fb
