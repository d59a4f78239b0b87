#include "release/workbook_ledger.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/errors.h"
#include "io/cells/xlsx_formula.h"
#include "io/escape.h"
#include "release/concealed_cells.h"
#include "release/formula_figures.h"
#include "release/stray_figures.h"
#include "release/workbook_parts.h"

namespace fb {
namespace {

// SUM passes over text, so such a total leaves out the hidden counts, which would then seem to be 0.
void refuse_sum_over_markers(const SheetAccount& sheet, const ViewedCell& cell, Calculator& calculator) {
  const auto figure = sheet.figures.find(cell.stored->at);
  if (figure == sheet.figures.end() || !figure->second.table->entries[figure->second.entry].count) return;
  const StoredCell& source = sheet.stored->formula_source(*cell.stored);
  const std::vector<FormulaToken> tokens = formula_tokens(source.formula.value_or(""));
  const bool one_sum = tokens.size() == 4 && tokens[0].text == "SUM" && tokens[1].sheet.empty();
  const std::optional<Area> area =
      one_sum ? parse_area(tokens[1].text, cell.stored->at - source.at) : std::nullopt;
  if (!area || !cell.number || calculator.calculate(*cell.stored, *sheet.stored).number() != cell.number)
    return;
  for (const StoredCell& part : sheet.stored->within(*area)) {
    if (part.type == StoredCell::Type::text && sheet.hides(part.at))
      fail(
          "{}: this total is a formula that leaves out the hidden count in {}. Put the true total there, or "
          "add totals = \"sum-of-shown\" to {}",
          sheet.place(cell.stored->at), cell_name(part.at), figure->second.table->spec->entry);
  }
}

void account_for_formulae(const SheetAccount& sheet, Calculator& calculator, const Run& run) {
  const std::string key = sheet.tables.empty() ? "sheet " + sheet.sheet->name : "formulae";
  bool reported = false;
  for (const ViewedCell& cell : sheet.cells) {
    if (!cell.stored->formula) continue;
    run.throw_if_stopped();
    const Address at = cell.stored->at;
    const std::string formula = sheet.stored->formula_source(*cell.stored).formula.value_or("");
    const auto withheld =
        sheet.hides(at) ? calculator.calculate(*cell.stored, *sheet.stored).withheld : std::nullopt;
    if (withheld) {
      sheet.add_left(at, *withheld, fmt::format("its formula gives its count: {}", excerpt("=" + formula)),
                     key);
    } else if (!reported && spells_out_count(*cell.stored->formula, cell.number)) {
      sheet.add_unused(sheet.place(at), fmt::format("its formula holds a figure: {}", excerpt("=" + formula)),
                       key);
      reported = true;
    }
    refuse_sum_over_markers(sheet, cell, calculator);
  }
}

// `percent_decimals` would throw away digits that anyone can read in the cell.
void account_for_finer_percentages(const SheetAccount& sheet, const LabelledTable& table) {
  const TableSpec& spec = *table.spec;
  if (!spec.percent_decimals ||
      (spec.rounding.rule.empty() && std::ranges::none_of(table.printed.cells, &PrintedCell::hidden)))
    return;
  for (const ViewedCell& cell : sheet.cells) {
    const auto place = cell.number ? table.sheet->find(cell.stored->at) : std::nullopt;
    if (!place ||
        !std::ranges::contains(table.layout.figures, place->second, &TableLayout::FigureColumn::percent))
      continue;
    const std::size_t point = cell.text.find('.');
    if (point == std::string::npos || cell.text.find_last_not_of("0%") - point <= *spec.percent_decimals)
      continue;
    return sheet.add_unused(
        sheet.place(cell.stored->at),
        fmt::format("it holds {}, which is finer than percent_decimals says", excerpt(cell.text)),
        "hidden decimals");
  }
}

void account_for_remarks(const SheetAccount& sheet) {
  std::set<std::string_view> reported;
  for (const Remark& remark : sheet.stored->remarks) {
    if ((remark.formula ? spells_out_count(remark.text) : could_be_count(remark.text)) &&
        reported.insert(remark.what).second)
      sheet.add_unused(sheet.name,
                       fmt::format("there is a figure in its {}: {}", remark.what, excerpt(remark.text)),
                       remark.what);
  }
}

void account_for_names_and_strings(const Workbook& book, const std::string& file, Ledger& ledger) {
  for (const auto& [name, formula] : book.names()) {
    if (spells_out_count(formula))
      ledger.add({LooseEnd::Kind::unused, file,
                  fmt::format("the defined name {} holds a figure: {}", excerpt(name), excerpt(formula)),
                  "name " + name});
  }
  const std::vector<std::string_view> unused = book.unused_strings();
  if (const auto found = std::ranges::find_if(unused, could_be_count); found != unused.end())
    ledger.add({LooseEnd::Kind::unused, file,
                fmt::format("it keeps text that no cell shows any more: {}", excerpt(*found)),
                "left-over text"});
}

void account_for_workbook(std::span<LabelledTable* const> tables, std::vector<std::string>& assumptions,
                          const Run& run) {
  const std::string& file = tables[0]->spec->file;
  Workbook book(tables[0]->sheet->workbook(), file, run);
  StoredSheets stored(book);
  Calculator calculator(stored);
  std::vector<SheetAccount> sheets;
  for (const Workbook::Sheet& sheet : book.sheets()) {
    SheetAccount& account =
        sheets.emplace_back(&sheet, &stored[sheet], view_sheet(stored[sheet], book, calculator, run),
                            fmt::format("{} [{}]", file, sheet.name), &tables[0]->ledger);
    for (LabelledTable* table : tables) {
      if (table->sheet->sheet_name() != sheet.name) continue;
      if (account.tables.empty())
        std::tie(account.name, account.ledger) = std::pair(table->sheet->name(), &table->ledger);
      account.tables.push_back(table);
      for (std::uint32_t k = 0; k < table->entries.size(); ++k)
        account.figures[table->sheet->address(table->entries[k].row, table->entries[k].column)] = {
            table, k, table->printed.cells[k].hidden};
    }
  }
  account_for_concealed_cells(sheets, run);
  for (const SheetAccount& sheet : sheets) {
    account_for_formulae(sheet, calculator, run);
    account_for_remarks(sheet);
    for (const LabelledTable* table : sheet.tables) account_for_finer_percentages(sheet, *table);
  }
  account_for_names_and_strings(book, file, tables[0]->ledger);
  account_for_parts(book, sheets, tables[0]->ledger, assumptions);
}

}  // namespace

void account_for_workbooks(std::span<LabelledTable> tables, std::vector<std::string>& assumptions,
                           const Run& run) {
  // By content, since one file may go by several paths.
  StringMap<std::vector<LabelledTable*>> by_workbook;
  for (LabelledTable& table : tables) {
    if (!table.sheet->workbook().empty()) by_workbook[table.sheet->workbook()].push_back(&table);
  }
  for (const auto& own : std::views::values(by_workbook)) account_for_workbook(own, assumptions, run);
}

}  // namespace fb
