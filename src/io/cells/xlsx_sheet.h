#pragma once

#include <algorithm>
#include <bitset>
#include <map>
#include <ranges>
#include <set>
#include <string>
#include <vector>

#include "io/cells/xlsx_workbook.h"

namespace fb {

// A conditional format.
struct FormatRule {
  std::vector<Area> areas{};
  Look overlay{};
  // Such as "cellIs" and "lessThan". Its formulae are written for the first cell of its first area.
  std::string type{};
  std::string comparison{};
  std::vector<std::string> formulae{};
};

// Text that a sheet carries outside its cells.
struct Remark {
  // Such as "header or footer".
  std::string what;
  std::string text;
  bool formula = false;
};

// All of a sheet, in memory.
struct StoredSheet {
  // In order.
  std::vector<StoredCell> cells;
  // Hidden, folded away or too narrow to read.
  std::set<std::int32_t> hidden_rows;
  std::bitset<kMaxSheetColumns> hidden_columns;
  std::vector<Area> merges;
  std::vector<FormatRule> rules;
  std::vector<Remark> remarks;
  // By number: the cell that spells a shared formula out.
  std::map<std::size_t, std::size_t> shared_formulae;

  [[nodiscard]] const StoredCell* find(Address at) const;
  [[nodiscard]] auto within(Area area) const {
    return std::ranges::subrange(std::ranges::lower_bound(cells, area.first, {}, &StoredCell::at),
                                 std::ranges::upper_bound(cells, area.last, {}, &StoredCell::at)) |
           std::views::filter([area](const StoredCell& cell) { return area.contains(cell.at); });
  }
  // The cell that has the text of this one's formula.
  [[nodiscard]] const StoredCell& formula_source(const StoredCell& cell) const;
};

// A workbook's sheets, each read when it is first wanted.
class StoredSheets {
 public:
  explicit StoredSheets(Workbook& book) : book_(book) {}

  [[nodiscard]] Workbook& book() const { return book_; }
  const StoredSheet& operator[](const Workbook::Sheet& sheet);

 private:
  Workbook& book_;
  std::map<std::string, StoredSheet> by_part_;
  std::size_t cells_ = 0;
};

// A page's header or footer without its codes for fonts, dates and page numbers.
std::string without_page_codes(std::string_view text);

}  // namespace fb
