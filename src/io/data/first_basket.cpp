#include "io/data/first_basket.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/text.h"
#include "io/data/column_names.h"

namespace fb {
namespace {

// Whether the row differs from all the names below it in two of the ways that a title would.
bool reads_as_prose(const GridRow& row, Rows others, char separator) {
  struct Manner {
    void see(const GridRow& seen) {
      for (const std::string& cell : seen.cells) {
        spaces = std::max(spaces, std::ranges::count(cell, ' '));
        capital = capital || (!cell.empty() && cell[0] >= 'A' && cell[0] <= 'Z');
        colon = colon || cell.contains(':');
      }
    }
    std::ptrdiff_t spaces = 0;
    bool capital = false;
    bool colon = false;
  };
  Manner own;
  Manner usual;
  own.see(row);
  for (const GridRow* other : others) usual.see(*other);
  if (separator == kSpaces) own.spaces = row.extent() > 2 ? 1 : 0;
  const std::ptrdiff_t signs = std::max<std::ptrdiff_t>(own.spaces - usual.spaces, 0) +
                               (own.capital && !usual.capital ? 1 : 0) + (own.colon && !usual.colon ? 1 : 0);
  return signs >= 2 && GridShape(others).recurring > kMost;
}

// What the first cells are, if they are no items. Otherwise null.
const char* meaning_of_first_cells(Rows lines, bool spaced) {
  const auto as_long = [&](const GridRow* line) { return line->filled() == lines[0]->filled(); };
  if (lines.size() < kTellingRows || std::ranges::all_of(lines, as_long)) return nullptr;
  const auto counts_items = [](const GridRow* line) {
    return line->cells[0] == std::to_string(line->filled() - 1);
  };
  if (std::ranges::all_of(lines, counts_items)) return "the number of its items";
  const auto follows = [](const auto& pair) {
    const std::optional<Rational> above = cell_number(std::get<0>(pair)->cells[0]);
    return above && cell_number(std::get<1>(pair)->cells[0]) == *above + 1;
  };
  return !spaced && std::ranges::all_of(lines | std::views::pairwise, follows) ? "its own number" : nullptr;
}

// As in "T17: milk, bread".
bool has_labels_in_first_cells(Rows lines) {
  std::set<std::string_view> labels;
  std::vector<std::string_view> rests;
  for (const GridRow* line : lines) {
    const std::string_view first = line->cells[0];
    const std::size_t end = first.contains(':') ? first.find(':') : first.find(' ');
    if (end == std::string_view::npos || !labels.insert(first.substr(0, end)).second) return false;
    rests.push_back(trim(first.substr(end + 1)));
  }
  std::set<std::string_view> items;
  for (const GridRow* line : lines) items.insert_range(line->cells | std::views::drop(1));
  const auto before_items =
      std::ranges::count_if(rests, [&](std::string_view rest) { return items.contains(rest); });
  return before_items > 2 && 2 * before_items > std::ssize(lines);
}

// A number or label at the start of each basket would be taken for an item.
void check_for_numbered_lines(const FirstLines& lines, std::size_t first) {
  const Rows baskets = Rows(lines.rows).subspan(first);
  if (has_labels_in_first_cells(baskets)) {
    lines.ask(first, "each line seems to start with a label, which is joined to its first item",
              "remove the labels, or give --layout baskets if they are part of the names");
  }
  if (const char* meaning = meaning_of_first_cells(baskets, lines.file.separator == kSpaces)) {
    lines.ask(
        first, fmt::format("each line seems to start with {}", meaning),
        fmt::format("give --layout baskets{}, with --drop column1 unless that is an item",
                    first == 0 || lines.skip_given ? "" : fmt::format(" --skip {}", baskets[0]->line - 1)));
  }
}

std::size_t preamble(const FirstLines& lines, const GridShape& whole) {
  if (lines.skip_given) return 0;
  std::size_t first = lines.comments();
  if (first + 1 >= lines.rows.size()) return first;
  if (names_positions(lines.rows[first]->cells) &&
      share_found_in(*lines.rows[first], lines.below(first)) == 0 &&
      GridShape(lines.below(first)).recurring > kSome &&
      !std::ranges::any_of(lines.below(first),
                           [](const GridRow* row) { return names_positions(row->cells); }))
    return first + 1;
  const auto has_word = [](const GridRow* row) {
    return std::ranges::any_of(row->cells,
                               [](const std::string& cell) { return !cell.empty() && !looks_numeric(cell); });
  };
  if (whole.numeric < 1 && has_word(lines.rows[first])) {
    // SPMF's files open with such lines.
    while (first + 1 < lines.rows.size() && lines.rows[first]->first_name().find_first_of("@%#") == 0)
      ++first;
    if (first > lines.comments() && std::ranges::none_of(Rows(lines.rows).subspan(first), has_word))
      return first;
    first = lines.comments();
  }
  for (std::size_t row = first; row < std::min(first + 3, lines.rows.size() - 1); ++row) {
    if (share_found_in(*lines.rows[row], lines.below(row)) > 0) break;
    const bool words_end = has_word(lines.rows[row]) && lines.below(row).size() > 2 &&
                           std::ranges::none_of(lines.below(row), has_word);
    const bool no_other_blanks = lines.rows.back() - lines.rows[row + 1] + 1 == std::ssize(lines.below(row));
    const bool set_apart =
        lines.blank_follows(row) && (no_other_blanks || GridShape(lines.below(row)).recurring == 1);
    const std::string& name = lines.rows[row]->first_name();
    const bool names_columns = names_basket(name) || names_item(name) || names_several_items(name) ||
                               (lines.rows[row]->extent() > 1 && names_identifier(name));
    if (words_end || set_apart || names_columns ||
        reads_as_prose(*lines.rows[row], lines.below(row), lines.file.separator)) {
      lines.ask(row, "this may be a title or a basket",
                fmt::format("give --skip {} to pass over it, or --skip 0 to keep it",
                            lines.rows[row + 1]->line - 1));
    }
  }
  return first;
}

}  // namespace

std::size_t find_first_basket(const FirstLines& lines, const GridShape& whole) {
  const std::size_t first = preamble(lines, whole);
  check_for_numbered_lines(lines, first);
  return first;
}

}  // namespace fb
