#include "release/concealed_cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/text.h"
#include "io/escape.h"
#include "release/stray_figures.h"
#include "release/wording.h"

namespace fb {
namespace {

using ViewedCells = std::vector<const ViewedCell*>;

Address address_of(const ViewedCell* cell) { return cell->stored->at; }

bool holds_figure(const ViewedCell* cell) {
  return cell->number || looks_like_figure(cell->text) || could_be_count(cell->text) ||
         could_be_count(cell->unseen);
}

// Words need no figure to give a count away: records can be counted. One list of distinct words cannot.
const ViewedCell* first_telling(const ViewedCells& cells) {
  if (const auto figure = std::ranges::find_if(cells, holds_figure); figure != cells.end()) return *figure;
  std::set<std::string_view> seen;
  const auto found = std::ranges::find_if(cells, [&](const ViewedCell* cell) {
    return address_of(cell).column != address_of(cells[0]).column || !seen.insert(cell->text).second;
  });
  return found == cells.end() ? nullptr : *found;
}

// Contents and notes are in plain view, so only what could be a count matters, or records of a table's
// labels.
const ViewedCell* first_telling_in_view(const ViewedCells& cells, const std::set<std::string_view>& labels) {
  constexpr std::size_t kLeastRecords = 3;
  std::map<std::pair<std::int32_t, std::string_view>, std::size_t> uses;
  double serial = 0;
  for (std::size_t k = 0; k < cells.size(); ++k) {
    const ViewedCell& cell = *cells[k];
    const std::int32_t row = address_of(&cell).row;
    const bool leads_words = (k == 0 || address_of(cells[k - 1]).row != row) && k + 1 < cells.size() &&
                             address_of(cells[k + 1]).row == row && cells[k + 1]->text.contains(' ');
    // The number of a note or a table: 1, 2, 3 or 2.1.
    const std::optional<double> number = leads_words ? stored_number(cell.text) : std::nullopt;
    if (number && (number == 1 || number == serial + 1 || number != std::floor(*number))) {
      serial = std::floor(*number);
    } else if (could_be_count(cell.text) || could_be_count(cell.unseen) || could_be_count(cell.cover) ||
               (labels.contains(cell.text) &&
                ++uses[{address_of(&cell).column, cell.text}] == kLeastRecords)) {
      return &cell;
    }
  }
  return nullptr;
}

// Hidden cells that may be the table before it was masked.
struct Copy {
  const SheetAccount* sheet;
  // For a hidden column or row, its number. A sheet has each figure in the same place as the table.
  std::optional<std::int32_t> column;
  std::optional<std::int32_t> row;
  std::string what;
  std::string key;
};

// A copy that agrees with all that a line of the table shows also has the counts that the line hides.
void find_left_counts(const SheetAccount& sheet, const std::vector<Address>& line, const Copy& copy) {
  std::vector<std::pair<Address, double>> left;
  bool agrees = false;
  for (const Address at : line) {
    const auto number_at = [](const SheetAccount& in, Address place) {
      const ViewedCell* cell = in.find(place);
      return cell == nullptr ? std::nullopt : stored_number(cell->text);
    };
    const std::optional<double> copied =
        number_at(*copy.sheet, {copy.row.value_or(at.row), copy.column.value_or(at.column)});
    if (!copied) continue;
    if (sheet.hides(at)) {
      left.emplace_back(at, *copied);
    } else if (const std::optional<double> shown = number_at(sheet, at)) {
      if (shown != copied) return;
      agrees = agrees || shown != 0;
    }
  }
  if (!agrees) return;
  for (const auto& [at, count] : left)
    sheet.add_left(at, count, fmt::format("{} has its count", copy.what), copy.key);
}

void find_left_counts(const SheetAccount& sheet, std::span<const Copy> copies, const Run& run) {
  std::map<std::int32_t, std::vector<Address>> columns;
  std::map<std::int32_t, std::vector<Address>> rows;
  for (const Address at : std::views::keys(sheet.figures)) {
    columns[at.column].push_back(at);
    rows[at.row].push_back(at);
  }
  for (auto* lines : {&columns, &rows}) {
    std::erase_if(*lines, [&](const auto& line) {
      return std::ranges::none_of(line.second, [&](Address at) { return sheet.hides(at); });
    });
  }
  for (const Copy& copy : copies) {
    if ((copy.row || copy.column) && copy.sheet != &sheet) continue;
    run.throw_if_stopped();
    for (const auto& line : std::views::values(copy.row ? rows : columns))
      find_left_counts(sheet, line, copy);
  }
}

bool is_label(const SheetAccount& sheet, Address at) {
  return std::ranges::any_of(sheet.tables, [&](const LabelledTable* table) {
    const auto place = table->sheet->find(at);
    return place && table->ledger.use(place->first, place->second) == CellUse::label;
  });
}

// Returns why it is a loose end, unless it is none or has been added as a count left in the file.
std::optional<std::string> account_for_veil(const SheetAccount& sheet, const ViewedCell& cell) {
  const Address at = cell.stored->at;
  if (could_be_count(cell.unseen))
    return fmt::format("a part of its text cannot be seen: {}", excerpt(cell.unseen));
  // Zeros are often left blank or shown as dashes, and are then read as zeros.
  if (cell.veil == Veil::none || !holds_figure(&cell) || (cell.number == 0 && !sheet.hides(at)) ||
      is_label(sheet, at))
    return std::nullopt;
  if (cell.veil == Veil::rule) return "a conditional format may keep its figure from being seen";
  std::string why = fmt::format(
      "it holds {}, {}", excerpt(cell.text),
      cell.veil == Veil::merge ? "under a merged cell"
      : cell.veil == Veil::colour
          ? "in the colour of its background or in a tiny font"
          : "behind a number format that shows " + (cell.cover.empty() ? "nothing" : excerpt(cell.cover)));
  const std::optional<double> value = stored_number(cell.text);
  if (!value || !sheet.figures.contains(at)) return why;
  sheet.add_left(at, *value, std::move(why), "cell " + cell_name(at));
  return std::nullopt;
}

void account_for_table_sheet(const SheetAccount& sheet, std::vector<Copy>& copies, const Run& run) {
  std::vector<std::pair<Address, std::string>> unseen;
  std::map<std::int32_t, ViewedCells> columns;
  // By the first of each run of hidden rows.
  std::map<std::int32_t, ViewedCells> runs;
  std::map<std::int32_t, std::int32_t> run_starts;
  for (const std::int32_t row : sheet.stored->hidden_rows)
    run_starts[row] = run_starts.contains(row - 1) ? run_starts[row - 1] : row;
  for (const ViewedCell& cell : sheet.cells) {
    run.throw_if_stopped();
    if (cell.text.empty()) continue;
    if (cell.veil == Veil::row) runs[run_starts[cell.stored->at.row]].push_back(&cell);
    if (cell.veil == Veil::column) columns[cell.stored->at.column].push_back(&cell);
    if (cell.veil == Veil::row || cell.veil == Veil::column) continue;
    if (auto why = account_for_veil(sheet, cell)) unseen.emplace_back(cell.stored->at, std::move(*why));
  }
  if (!unseen.empty()) {
    const std::string others =
        unseen.size() == 1 ? "" : fmt::format("; and so for {}", counted(unseen.size() - 1, "more cell"));
    sheet.add_unused(sheet.place(unseen[0].first), unseen[0].second + others, "unseen cells");
  }
  const auto report = [&](const ViewedCells& cells, const std::string& key) {
    const ViewedCell* telling = first_telling(cells);
    if (telling != nullptr)
      sheet.add_unused(sheet.place(address_of(telling)),
                       fmt::format("it is in the {}, and holds {}", key, excerpt(telling->text)), key);
    return telling != nullptr;
  };
  for (const auto& [column, cells] : columns) {
    const std::string key = "hidden column " + column_name(static_cast<std::size_t>(column));
    if (report(cells, key)) copies.push_back({&sheet, column, std::nullopt, "the " + key, key});
  }
  for (const ViewedCells& cells : std::views::values(runs)) {
    const std::int32_t first = address_of(cells.front()).row;
    const std::int32_t last = address_of(cells.back()).row;
    const std::string key = first == last ? fmt::format("hidden row {}", first + 1)
                                          : fmt::format("hidden rows {}-{}", first + 1, last + 1);
    if (!report(cells, key)) continue;
    for (std::int32_t row = first; row <= last; ++row)
      copies.push_back({&sheet, std::nullopt, row, fmt::format("the hidden row {}", row + 1), key});
  }
}

void account_for_other_sheet(const SheetAccount& sheet, const std::set<std::string_view>& labels,
                             std::vector<Copy>& copies) {
  ViewedCells in_view;
  ViewedCells concealed;
  for (const ViewedCell& cell : sheet.cells) {
    if (!cell.text.empty())
      (sheet.sheet->visible && cell.veil == Veil::none ? in_view : concealed).push_back(&cell);
  }
  const ViewedCell* telling = first_telling(concealed);
  if (telling == nullptr) telling = first_telling_in_view(in_view, labels);
  if (telling == nullptr) return;
  const std::string key = "sheet " + sheet.sheet->name;
  sheet.ledger->add(
      {.where = sheet.place(address_of(telling)),
       .why = fmt::format("{}, and it holds {}",
                          sheet.sheet->visible ? "no table reads this sheet" : "this sheet is hidden",
                          excerpt(telling->text)),
       .name = key,
       .advice = sheet.sheet->visible
                     ? "If it is a table, add a [[table]] with sheet = " + toml_string(sheet.sheet->name)
                     : ""});
  if (!sheet.sheet->visible)
    copies.push_back(
        {&sheet, std::nullopt, std::nullopt, "the hidden sheet " + excerpt(sheet.sheet->name), key});
}

}  // namespace

void account_for_concealed_cells(std::span<const SheetAccount> sheets, const Run& run) {
  std::set<std::string_view> labels;
  std::vector<Copy> copies;
  for (const SheetAccount& sheet : sheets) {
    if (!sheet.tables.empty()) account_for_table_sheet(sheet, copies, run);
    for (const LabelledTable* table : sheet.tables) {
      for (const auto& label :
           table->axes | std::views::transform(&LabelledTable::Axis::labels) | std::views::join) {
        if (!label.total) labels.insert(label.text);
      }
    }
  }
  for (const SheetAccount& sheet : sheets) {
    run.throw_if_stopped();
    if (sheet.tables.empty()) account_for_other_sheet(sheet, labels, copies);
  }
  if (copies.empty()) return;
  for (const SheetAccount& sheet : sheets) find_left_counts(sheet, copies, run);
}

}  // namespace fb
