#include "release/unread_cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "io/escape.h"
#include "release/stated_rules.h"
#include "release/stray_figures.h"
#include "release/sums.h"
#include "release/tokens.h"
#include "release/unread_columns.h"
#include "release/wording.h"

namespace fb {
namespace {

class Sweep {
 public:
  Sweep(LabelledTable& table, std::span<const LabelledTable> tables, const Run& run)
      : table_(table), sheet_(*table.sheet), layout_(table.layout), run_(run), total_(grand_total(table)) {
    for (const LabelledTable& other : tables) {
      if (&other != &table && other.spec->same_sheet(*table.spec)) siblings_.push_back(&other);
    }
  }

  void run() {
    sweep_body();
    for (const auto& [name, rows] : layout_.ignored_rows) sweep_ignored(name, rows);
    std::vector<const GridRow*> outside;
    for (const GridRow& row : sheet_.cut_off()) {
      if (std::ranges::none_of(siblings_,
                               [&](const auto* other) { return row_in(*other, row.line).has_value(); }))
        outside.push_back(&row);
    }
    for (const std::size_t row : layout_.outside) {
      if (!is_part_of_sibling(sheet_[row].line)) outside.push_back(&sheet_[row]);
    }
    std::ranges::sort(outside, {}, &GridRow::line);
    sweep_outside(outside);
    for (std::size_t row = layout_.header.first; row <= layout_.header.last; ++row) sweep_header(row);
  }

 private:
  static std::optional<std::size_t> row_in(const LabelledTable& table, std::uint64_t line) {
    const auto rows = std::views::iota(std::size_t{0}, table.sheet->rows());
    const auto row =
        std::ranges::lower_bound(rows, line, {}, [&](std::size_t k) { return (*table.sheet)[k].line; });
    return row != rows.end() && (*table.sheet)[*row].line == line ? std::optional(*row) : std::nullopt;
  }

  // Then that table accounts for the line.
  [[nodiscard]] bool is_part_of_sibling(std::uint64_t line) const {
    return std::ranges::any_of(siblings_, [&](const LabelledTable* other) {
      const std::optional<std::size_t> row = row_in(*other, line);
      return row && !std::ranges::binary_search(other->layout.outside, *row);
    });
  }

  [[nodiscard]] bool is_unread(std::size_t row, std::size_t column) const {
    return !sheet_.text(row, column).empty() && table_.ledger.use(row, column) == CellUse::unused &&
           std::ranges::none_of(siblings_, [&](const LabelledTable* other) {
             const std::optional<std::size_t> same = row_in(*other, sheet_[row].line);
             const CellUse use = same ? other->ledger.use(*same, column) : CellUse::unused;
             return use != CellUse::unused && use != CellUse::note && use != CellUse::set_aside;
           });
  }

  void sweep_body() {
    for (const std::size_t row : layout_.body) {
      run_.throw_if_stopped();
      for (std::size_t column = 0; column < sheet_[row].cells.size(); ++column) {
        if (is_unread(row, column)) unread_columns_[column].push_back(row);
      }
    }
    for (const auto& [column, rows] : unread_columns_) {
      run_.throw_if_stopped();
      account_for_column(table_, column, rows);
    }
  }

  void sweep_ignored(const std::string& name, std::span<const std::size_t> rows) {
    for (const std::size_t row : rows) {
      for (std::size_t column = 0; column < sheet_[row].cells.size(); ++column) {
        if (!is_unread(row, column) || !could_be_count(sheet_.text(row, column))) continue;
        return table_.ledger.add(
            {.where = sheet_.place(row, column),
             .why = fmt::format("the row {} holds figures that were not read", excerpt(name)),
             .name = name});
      }
    }
  }

  void sweep_header(std::size_t row) {
    for (std::size_t column = 0; column < sheet_[row].cells.size(); ++column) {
      if (!is_unread(row, column)) continue;
      const std::string& text = sheet_.text(row, column);
      // The header of a column that was left out stands or falls with it.
      const bool left_out = unread_columns_.contains(column) && !is_stray_figure(text);
      if (is_stray_figure(text) ||
          (left_out ? !figures_in_label(text).empty() : first_new_figure(text).has_value())) {
        add_cell(sheet_[row].line, column, "the header", text, first_new_figure(text));
      } else {
        table_.ledger.mark(row, column, CellUse::label);
      }
      read_rules(sheet_[row].line, column, text);
    }
  }

  // Rows of figures are named a run at a time, and notes one by one until they are too many to read.
  void sweep_outside(std::span<const GridRow* const> rows) {
    const auto figure_in = [](const GridRow* row) {
      return std::ranges::find_if(row->cells, is_stray_figure);
    };
    const auto is_figures = [&](const GridRow* row) {
      return std::ranges::count_if(row->cells, is_stray_figure) > 1 ||
             (row->filled() > 1 && figure_in(row) != row->cells.end() &&
              figure_in(row) != row->cells.begin() && first_new_figure(joined(*row)));
    };
    constexpr std::size_t kMostNamed = 30;
    const std::size_t before = table_.ledger.loose_ends().size();
    for (std::size_t at = 0; at < rows.size(); ++at) {
      run_.throw_if_stopped();
      const GridRow& row = *rows[at];
      if (table_.ledger.loose_ends().size() >= before + kMostNamed) {
        const std::string rest = fmt::format("lines {}..{}", row.line, rows.back()->line);
        return table_.ledger.add(
            {.where = sheet_.place_of(row.line, 0),
             .why = fmt::format("what is outside the table on {} was not read either", rest),
             .name = rest});
      }
      if (!is_figures(&row)) {
        sweep_note(row);
        continue;
      }
      while (at + 1 < rows.size() && rows[at + 1]->line == rows[at]->next_line && is_figures(rows[at + 1]))
        ++at;
      const std::string name = rows[at] == &row ? fmt::format("line {}", row.line)
                                                : fmt::format("lines {}..{}", row.line, rows[at]->line);
      table_.ledger.add(
          {.where = sheet_.place_of(row.line, static_cast<std::size_t>(figure_in(&row) - row.cells.begin())),
           .why = fmt::format("the figures on {} are outside the table: {}", name, excerpt(joined(row))),
           .name = name,
           .advice = "If they are counts, read them in a further [[table]] with lines of its own"});
    }
  }

  // A title with commas in it is several cells, and is read whole.
  static std::string joined(const GridRow& row) {
    return row.cells | std::views::filter([](const std::string& cell) { return !cell.empty(); }) |
           std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>();
  }

  void sweep_note(const GridRow& row) {
    const std::string text = joined(row);
    const auto column_with = [&](std::string_view part) {
      const auto cell = std::ranges::find_if(
          row.cells, [&](const std::string& own) { return !own.empty() && own.contains(part); });
      return cell == row.cells.end() ? 0 : static_cast<std::size_t>(cell - row.cells.begin());
    };
    read_rules(row.line, column_with(""), text);
    if (const std::optional<StrayFigure> figure = first_new_figure(text)) {
      const bool above = row.line < sheet_[layout_.header.first].line;
      return add_cell(row.line, column_with(figure->text), above ? "the title" : "the note", text, figure);
    }
    if (const std::optional<std::size_t> own = row_in(table_, row.line)) {
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (!row.cells[column].empty()) table_.ledger.mark(*own, column, CellUse::note);
      }
    }
  }

  void read_rules(std::uint64_t line, std::size_t column, const std::string& text) {
    question_stated_rules(table_, text,
                          {.where = sheet_.place_of(line, column),
                           .why = "",
                           .name = cell_name(sheet_.place_of(line, column))});
  }

  // The sums that a reader has anyway. Beside a hidden count, a label's sum may be meant of another label
  // too.
  const std::set<double>& known_sums() {
    if (known_sums_) return *known_sums_;
    std::vector<CellSum> sums{total_};
    if (std::ranges::all_of(table_.printed.cells, &PrintedCell::exact)) {
      for (std::size_t axis = 0; axis < table_.axes.size(); ++axis) sums.append_range(margins(table_, axis));
    }
    return known_sums_.emplace(
        std::from_range, sums | std::views::filter(&CellSum::exact) | std::views::transform(&CellSum::least));
  }

  std::optional<StrayFigure> first_new_figure(const std::string& text) {
    for (StrayFigure& figure : figures_in_text(text)) {
      if (figure.bracketed && table_.has_footnote(figure.text)) continue;
      if (!figure.count || !(known_sums().contains(*figure.count) || table_.release->states(*figure.count)))
        return std::move(figure);
    }
    // Whatever the words around it, a large number that leaves the hidden cells a small count is their total.
    for (const TextToken& token : tokens_of(text)) {
      if (token.value <= 100 || std::fmod(*token.value, 100) == 0 || table_.release->states(*token.value))
        continue;

      if (total_.leaves_little_of(*token.value)) return StrayFigure{token.text, token.value};
    }
    return std::nullopt;
  }

  void add_cell(std::uint64_t line, std::size_t column, std::string_view what, const std::string& text,
                const std::optional<StrayFigure>& figure) {
    const bool total = figure && figure->count && table_.spec->where.empty() && total_.allows(*figure->count);
    table_.ledger.add(
        {.where = sheet_.place_of(line, column),
         .why = fmt::format("{} {} holds the figure {}", what, excerpt(text), figure ? figure->text : text),
         .name = cell_name(sheet_.place_of(line, column)),
         .advice = fmt::format(
             R"(If it is a count, state it at the top of the release file, as in facts = ["{}: {}"])",
             total ? "total" : "FORMULA", total ? fmt::format("{}", *figure->count) : "COUNT")});
  }

  LabelledTable& table_;
  const Sheet& sheet_;
  const TableLayout& layout_;
  const Run& run_;
  CellSum total_;
  std::vector<const LabelledTable*> siblings_;
  // With their rows.
  std::map<std::size_t, std::vector<std::size_t>> unread_columns_;
  std::optional<std::set<double>> known_sums_;
};

}  // namespace

void account_for_unread_cells(std::span<LabelledTable> tables, const Run& run) {
  for (LabelledTable& table : tables) Sweep(table, tables, run).run();
}

}  // namespace fb
