#include "io/cells/xlsx_sheet.h"

#include <utility>

#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"
#include "io/cells/cell_file.h"

namespace fb {
namespace {

// Takes in the elements of a sheet other than its cells.
class LayoutReader {
 public:
  LayoutReader(StoredSheet& sheet, Styles& styles) : sheet_(sheet), styles_(styles) {}

  void open(const XmlElement& element) {
    const std::string_view name = element.name;
    if (name == "row" || name == "col") return note_hidden(element);
    if (const auto area = name == "mergeCell" ? parse_area(element["ref"]) : std::nullopt)
      sheet_.merges.push_back(*area);
    if (name == "conditionalFormatting") {
      first_rule_ = sheet_.rules.size();
      areas_ = parse_areas(element["sqref"]);
    }
    if (first_rule_) return add_to_rules(element);
    if (name == "dataValidation") {
      // A range of allowed values is a rule for whoever fills the sheet in, and no count.
      ranged_ = element["type"] != "list" && element["type"] != "custom" && element["operator"] != "equal";
      lower_end_.clear();
      for (const char* text : {"promptTitle", "prompt", "errorTitle", "error"})
        remark("data validation", element[text]);
    }
    if (name == "hyperlink") remark("link", element["tooltip"]);
    if (name == "filter") remark("filter", element["val"]);
    if (name == "inputCells") remark("scenario", element["val"]);
    if (name == "scenario") remark("scenario", element["comment"]);
    in_validation_ = in_validation_ || name == "dataValidation";
  }

  void close(std::string_view name, std::string_view content) {
    if (first_rule_) return close_rules(name, content);
    in_validation_ = in_validation_ && name != "dataValidation";
    // These only place a control or a rule on the sheet.
    if (trim(content).empty() || name == "sqref" || name.starts_with("row") || name.starts_with("col"))
      return;
    if (in_validation_) {
      if (!ranged_ || std::exchange(lower_end_, content) == content) remark("data validation", content, true);
    } else if (name.ends_with("Header") || name.ends_with("Footer")) {
      remark("header or footer", without_page_codes(content));
    } else {
      remark("settings", content, name == "f");
    }
  }

 private:
  void note_hidden(const XmlElement& element) {
    // In points, and in characters.
    constexpr double kLeastHeight = 4;
    constexpr double kLeastWidth = 1;
    const auto is_below = [&](const char* size, double least) {
      return element.flag("hidden") || stored_number(element[size]).value_or(least) < least;
    };
    if (element.name == "row") {
      row_ = std::min<std::size_t>(element.number("r", row_ + 1), kMaxSheetRows);
      if (is_below("ht", kLeastHeight)) sheet_.hidden_rows.insert(static_cast<std::int32_t>(row_) - 1);
    } else if (is_below("width", kLeastWidth)) {
      const std::size_t last = std::min<std::size_t>(element.number("max"), kMaxSheetColumns);
      for (std::size_t column = std::max<std::size_t>(element.number("min"), 1); column <= last; ++column)
        sheet_.hidden_columns.set(column - 1);
    }
  }

  void add_to_rules(const XmlElement& element) {
    static const NumberFormat blank(";;;");
    if (element.name == "cfRule") {
      sheet_.rules.push_back({{},
                              styles_.of_rule(element.number("dxfId", SIZE_MAX)),
                              std::string(element["type"]),
                              std::string(element["operator"])});
    } else if (sheet_.rules.size() > first_rule_) {
      // A newer rule has its look inside it, and a bar or an icon may stand in place of the value.
      styles_.add_to_overlay(sheet_.rules.back().overlay, element);
      if (!element.flag("showValue", true)) sheet_.rules.back().overlay.format = &blank;
    }
  }

  void close_rules(std::string_view name, std::string_view content) {
    if ((name == "formula" || name == "f") && sheet_.rules.size() > first_rule_)
      sheet_.rules.back().formulae.emplace_back(content);
    if (name == "sqref") areas_ = parse_areas(content);
    if (name != "conditionalFormatting") return;
    for (FormatRule& rule : sheet_.rules | std::views::drop(first_rule_.value_or(0))) rule.areas = areas_;
    first_rule_.reset();
  }

  void remark(std::string what, std::string_view text, bool formula = false) {
    if (!text.empty()) sheet_.remarks.push_back({std::move(what), string_cell_text(text), formula});
  }

  StoredSheet& sheet_;
  Styles& styles_;
  std::size_t row_ = 0;
  // Set inside a list of rules.
  std::optional<std::size_t> first_rule_;
  std::vector<Area> areas_;
  bool in_validation_ = false;
  bool ranged_ = false;
  std::string lower_end_;
};

}  // namespace

const StoredCell* StoredSheet::find(Address at) const {
  const auto found = std::ranges::lower_bound(cells, at, {}, &StoredCell::at);
  return found != cells.end() && found->at == at ? &*found : nullptr;
}

const StoredCell& StoredSheet::formula_source(const StoredCell& cell) const {
  const auto found = cell.shared_formula && cell.formula == "" ? shared_formulae.find(*cell.shared_formula)
                                                               : shared_formulae.end();
  return found == shared_formulae.end() ? cell : cells[found->second];
}

const StoredSheet& StoredSheets::operator[](const Workbook::Sheet& sheet) {
  if (const auto known = by_part_.find(sheet.part); known != by_part_.end()) return known->second;
  StoredSheet stored;
  LayoutReader layout(stored, book_.styles());
  const auto take = [&](StoredCell& cell) {
    if (++cells_ > kMaxGridCells)
      fail("{}: a file of this kind may have at most {} cells", book_.package().name(),
           grouped_text(kMaxGridCells));
    if (cell.shared_formula && cell.formula != "")
      stored.shared_formulae.emplace(*cell.shared_formula, stored.cells.size());
    stored.cells.push_back(cell);
  };
  book_.read_cells(sheet, take,
                   {[&](const XmlElement& element) { layout.open(element); },
                    [&](std::string_view name, std::string_view content) { layout.close(name, content); }});
  return by_part_[sheet.part] = std::move(stored);
}

std::string without_page_codes(std::string_view text) {
  constexpr std::size_t kColourSize = std::string_view("K000000").size();
  std::string plain;
  for (std::size_t code = text.find('&'); code < text.size(); code = text.find('&')) {
    plain.append(text.substr(0, code)) += ' ';
    text.remove_prefix(code + 1);
    const std::size_t size = text.starts_with('"') ? std::min(text.find('"', 1), text.size()) + 1
                             : text.starts_with('K')
                                 ? kColourSize
                                 : std::max<std::size_t>(text.find_first_not_of("0123456789"), 1);
    text.remove_prefix(std::min(size, text.size()));
  }
  return plain.append(text);
}

}  // namespace fb
