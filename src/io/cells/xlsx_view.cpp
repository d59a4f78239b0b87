#include "io/cells/xlsx_view.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/text.h"
#include "io/cells/cell_text.h"
#include "io/cells/indentation.h"

namespace fb {
namespace {

using SectionKind = FormatSection::Kind;
using CellType = StoredCell::Type;

// A unit or a flag beside a number leaves it the number that it is. These do not.
bool changes_meaning(std::string_view text) {
  return has_digit(text) || std::ranges::any_of(std::array{"%", "<", ">", "+", "≤", "≥", "$", "£", "€", "¥"},
                                                [&](const char* sign) { return text.contains(sign); });
}

std::string dressed(std::string number, const FormatSection& section) {
  const bool percent = number.ends_with('%');
  if (percent) number.pop_back();
  if (section.decimals > 0 && section.divisor == 1 && !number.contains('e')) {
    if (!number.contains('.')) number += '.';
    number.resize(std::max(number.size(), number.find('.') + 1 + section.decimals), '0');
  }
  if (percent) number += '%';
  // A number in thousands is read in full.
  if (section.divisor != 1 || !changes_meaning(section.before + section.after)) return number;
  return section.before + number + section.after;
}

// Sets `text` and `unseen`.
void join_runs(const RichText& rich, const Look& look, ViewedCell& cell) {
  cell.text = rich.text.substr(0, rich.runs[0].start);
  for (std::size_t k = 0; k < rich.runs.size(); ++k) {
    const RichText::Run& run = rich.runs[k];
    const std::size_t end = k + 1 < rich.runs.size() ? rich.runs[k + 1].start : rich.text.size();
    const std::string_view text = std::string_view(rich.text).substr(run.start, end - run.start);
    if (!look.under({.font = run.font}).legible()) {
      cell.unseen += text;
    } else if (!run.font.raised || !has_digit(text) ||
               std::ranges::all_of(rich.runs, &Font::raised, &RichText::Run::font)) {
      cell.text += text;
    }
  }
  if (trim(cell.text).empty() && !cell.unseen.empty()) {
    cell.text = std::exchange(cell.unseen, {});
    cell.veil = Veil::colour;
  }
}

// `value` is the cell with its formula calculated.
ViewedCell view_cell(const StoredCell& value, Look look, const Workbook& book) {
  ViewedCell cell{&value, book.text_of(value)};
  const std::optional<double> number =
      value.type == CellType::number ? stored_number(value.value.text) : std::nullopt;
  const FormatSection& section = number ? look.format->showing(*number) : look.format->for_text();
  if (section.colour) look.font.colour = section.colour;
  if (number && !look.format->meaning(*number).timed()) {
    cell.number = number;
    if (section.kind != SectionKind::words) cell.text = dressed(std::move(cell.text), section);
  }
  if (!value.value.runs.empty()) {
    join_runs(value.value, look, cell);
  } else if (!look.legible()) {
    cell.veil = Veil::colour;
  }
  cell.indent = look.indent + indent_width(number ? "" : section.before + cell.text);
  cell.text = clean_cell(cell.text, CellStyle::value);
  if (section.kind == SectionKind::words && cell.veil == Veil::none) {
    cell.cover = clean_cell(section.before + section.after, CellStyle::value);
    if (cell.cover != cell.text) cell.veil = Veil::format;
  }
  return cell;
}

// A formula that says whether the rule applies to its first cell. Empty if we have none.
std::string condition_of(const FormatRule& rule) {
  static const std::map<std::string, std::string> signs{{"lessThan", "<"},    {"lessThanOrEqual", "<="},
                                                        {"greaterThan", ">"}, {"greaterThanOrEqual", ">="},
                                                        {"equal", "="},       {"notEqual", "<>"}};
  if (rule.type == "dataBar" || rule.type == "iconSet") return "1";
  // These are for cells that have no figure.
  if (rule.type == "containsErrors" || rule.type == "containsBlanks") return "0";
  if (rule.formulae.empty()) return "";
  if (rule.type != "cellIs") return rule.formulae[0];
  const std::string cell = cell_name(rule.areas[0].first);
  if (const auto sign = signs.find(rule.comparison); sign != signs.end())
    return fmt::format("{}{}({})", cell, sign->second, rule.formulae[0]);
  return fmt::format("AND({0}>=MIN({1},{2}),{0}<=MAX({1},{2}))={3}", cell, rule.formulae[0],
                     rule.formulae.back(), rule.comparison == "between" ? 1 : 0);
}

class Viewer {
 public:
  Viewer(const StoredSheet& sheet, const Workbook& book, Calculator& calculator, const Run& run)
      : sheet_(sheet), book_(book), calculator_(calculator), run_(run) {}

  std::vector<ViewedCell> view() && {
    // A writer that gave some formulae their results gave them all.
    const bool results_given = std::ranges::any_of(sheet_.cells, [&](const StoredCell& cell) {
      return cell.formula && !calculator_.is_uncalculated(cell);
    });
    for (const StoredCell& stored : sheet_.cells) {
      run_.throw_if_stopped();
      ViewedCell& cell = cells_.emplace_back(view_with(stored, *stored.look));
      cell.uncalculated = cell.uncalculated && (stored.type == CellType::blank || !results_given);
    }
    for (const FormatRule& rule : sheet_.rules) apply(rule);
    for (const Area& merge : sheet_.merges) cover(merge);
    for (ViewedCell& cell : cells_) {
      if (sheet_.hidden_columns[static_cast<std::size_t>(cell.stored->at.column)]) cell.veil = Veil::column;
      if (sheet_.hidden_rows.contains(cell.stored->at.row)) cell.veil = Veil::row;
    }
    return std::move(cells_);
  }

 private:
  ViewedCell& viewed(const StoredCell& stored) {
    return cells_[static_cast<std::size_t>(&stored - sheet_.cells.data())];
  }

  ViewedCell view_with(const StoredCell& stored, const Look& look) {
    if (!calculator_.is_uncalculated(stored)) return view_cell(stored, look, book_);
    const Calculation result{calculator_.value_of(stored, sheet_)};
    const auto* text = std::get_if<std::string>(&result.value);
    StoredCell value = stored;
    if (const std::optional<double> number = result.number())
      value = {stored.at, CellType::number, {fmt::format("{:.15g}", *number)}, stored.look};
    if (text != nullptr) value = {stored.at, CellType::text, {*text}, stored.look};
    ViewedCell cell = view_cell(value, look, book_);
    cell.stored = &stored;
    cell.uncalculated = value.formula.has_value();
    return cell;
  }

  void apply(const FormatRule& rule) {
    for (const Area& area : rule.areas) {
      run_.throw_if_stopped();
      for (const StoredCell& stored : sheet_.within(area)) {
        const Look look = stored.look->under(rule.overlay);
        ViewedCell& cell = viewed(stored);
        if ((cell.veil != Veil::none && cell.veil != Veil::rule) ||
            (rule.overlay.format == nullptr && look.legible()))
          continue;
        const ViewedCell ruled = view_with(stored, look);
        if (ruled.veil == Veil::none) continue;
        const std::optional<double> applies =
            calculator_.calculate(condition_of(rule), sheet_, stored.at - rule.areas[0].first).number();
        if (applies == 0) continue;
        cell.veil = applies ? ruled.veil : Veil::rule;
        cell.cover = ruled.cover;
      }
    }
  }

  void cover(const Area& merge) {
    run_.throw_if_stopped();
    const StoredCell* first = sheet_.find(merge.first);
    for (const StoredCell& stored : sheet_.within(merge)) {
      if (&stored == first) continue;
      ViewedCell& cell = viewed(stored);
      cell.veil = Veil::merge;
      // Some writers repeat the value under the whole merge, which hides nothing.
      if (first != nullptr && cell.text == viewed(*first).text) cell = {&stored};
    }
  }

  const StoredSheet& sheet_;
  const Workbook& book_;
  Calculator& calculator_;
  const Run& run_;
  std::vector<ViewedCell> cells_;
};

}  // namespace

std::vector<ViewedCell> view_sheet(const StoredSheet& sheet, const Workbook& book, Calculator& calculator,
                                   const Run& run) {
  return Viewer(sheet, book, calculator, run).view();
}

}  // namespace fb
