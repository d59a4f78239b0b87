#include "io/data/joined_layout.h"

#include <algorithm>
#include <ranges>

#include "base/errors.h"
#include "io/cells/separator.h"
#include "io/data/column_names.h"
#include "io/data/grid_shape.h"
#include "io/data/joined_items.h"
#include "io/data/joined_recognition.h"
#include "io/data/layouts.h"
#include "io/escape.h"

namespace fb {
namespace {

constexpr std::size_t kJoinedSampleCells = 1000;

// A header may stand above it.
bool second_line_has_bracket(const CellFile& file) {
  constexpr std::size_t kLookedAt = 4096;
  const std::string_view text = file.text->peek(kLookedAt);
  return trim(text.substr(std::min(text.find_first_of("\r\n"), text.size()))).find_first_of("[{(") == 0;
}

// The column that --split is for.
std::size_t column_with_joint(const TableSource& source, const Grid& rows,
                              std::span<const std::size_t> places, std::string_view joint) {
  std::vector<std::size_t> holding;
  for (const std::size_t place : places) {
    const auto is_list = [&](std::string_view cell) {
      return cell.contains(joint) || without_brackets(cell) != cell;
    };
    if (places.size() == 1 || std::ranges::any_of(different_cells(rows, place), is_list))
      holding.push_back(place);
  }
  if (holding.size() != 1) fail("{}: name the column that --split is for with --item", source.name);
  return holding[0];
}

bool is_often_joined(const Grid& rows, std::size_t place, std::string_view joint) {
  std::size_t answers = 0;
  std::size_t joined = 0;
  for (const GridRow& row : rows) {
    if (place >= row.cells.size() || row.cells[place].empty()) continue;
    ++answers;
    joined += row.cells[place].contains(joint) ? 1 : 0;
  }
  return 5 * joined >= answers;
}

}  // namespace

ReadOptions with_joined_column(const TableSource& source, const Grid& first_rows, ReadOptions options) {
  if (options.layout != Layout::automatic || !options.basket.empty() || !source.lists.empty() ||
      source.style == CellStyle::verbatim)
    return options;
  Reading unused;
  std::vector<std::size_t> places = options.item.empty() ? chosen_columns(source, options, unused)
                                                         : std::vector{source.find(options.item, "--item")};
  if (places.size() > 1)
    std::erase_if(places, [&](std::size_t place) { return is_index_name(source.header[place]); });
  if (!options.split.empty()) {
    const std::string joint = parse_joint(options.split);
    if (!joint.empty() && options.item.empty())
      options.item = source.header[column_with_joint(source, first_rows, places, joint)];
    return options;
  }
  const auto is_key = [&](std::size_t place) {
    return different_cells(first_rows, place).size() == first_rows.size();
  };
  for (const std::size_t place : places) {
    const std::string& name = source.header[place];
    const bool alone = places.size() == 1 || (places.size() == 2 && is_key(places[0] + places[1] - place));
    const std::optional<Joining> joining = find_joining(different_cells(first_rows, place), name, alone);
    if (!joining) continue;
    // In a wider table, an answer that is now and then double leaves a column what it is.
    if (!alone && !names_several_items(name) &&
        !is_often_joined(first_rows, place, parse_joint(joining->option)))
      continue;
    if (!alone || !joining->plain || !options.bins.empty() || !options.weight.empty())
      joining->ask(source.name, name);
    options.item = name;
    options.split = joining->option;
    break;
  }
  return options;
}

ReadOptions with_bracketed_lines(CellFile& file, ReadOptions options) {
  const bool baskets = options.layout == Layout::automatic || options.layout == Layout::baskets;
  if (!baskets || file.sheet || options.split == "none" || !second_line_has_bracket(file)) return options;
  for (const GridRow& row : file.sample(kJoinedSampleCells)) {
    if (row.line == file.line && row.extent() == 1) continue;
    const auto line = row.cells | std::views::join_with(file.separator) | std::ranges::to<std::string>();
    if (!line.empty() && without_brackets(line).size() == line.size()) return options;
  }
  if (options.split.empty()) options.split = file.separator == '\t' ? "tab" : std::string(1, file.separator);
  options.layout = Layout::baskets;
  file.separator = kWholeLines;
  file.separator_assumed = false;
  return options;
}

ReadOptions with_joined_lines(const CellFile& file, ReadOptions options) {
  // Any separator in the first lines has shown that they are several cells.
  if (!file.separator_assumed && !file.sheet && options.split.empty()) return options;
  Grid rows = file.sample(kJoinedSampleCells);
  std::erase_if(rows, [](const GridRow& row) { return row.extent() == 0; });
  if (rows.empty() || std::ranges::any_of(rows, [](const GridRow& row) { return row.extent() > 1; }))
    return options;
  const std::vector<std::string_view> cells = different_cells(rows, 0);
  if (options.split.empty()) {
    if (const std::optional<Joining> joining = find_joining(cells, "", true); joining && joining->plain)
      options.split = joining->option;
  }
  const std::string joint = parse_joint(options.split);
  const std::string& first = rows[0].cells[0];
  const auto holds_first = [&](const GridRow& row) { return row.cells[0].contains(first); };
  if (!joint.empty() && !options.skip && !first.contains(joint) && without_brackets(first) == first &&
      rows.size() > 1 && std::ranges::none_of(rows | std::views::drop(1), holds_first)) {
    fail(
        "{}, line {}: this may be a header or a basket; give --skip {} to pass over it, or --skip 0 to keep "
        "it",
        file.name, rows[0].line, rows[0].next_line - 1);
  }
  return options;
}

}  // namespace fb
