#include "io/data/grid_shape.h"

#include <algorithm>
#include <map>

#include "base/string_map.h"

namespace fb {
namespace {

double share(std::size_t part, std::size_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

// The most common key and its count. A tie goes to the larger key.
std::pair<std::size_t, std::size_t> mode_of(const std::map<std::size_t, std::size_t>& counts) {
  std::pair<std::size_t, std::size_t> best{0, 0};
  for (const auto& each : counts) {
    if (each.second >= best.second) best = each;
  }
  return best;
}

struct Sightings {
  std::size_t cells = 0;
  std::size_t column = 0;
  bool other_columns = false;
  const GridRow* last_row = nullptr;
};

}  // namespace

GridShape::GridShape(Rows sample) : rows(sample.size()) {
  std::map<std::size_t, std::size_t> widths;
  std::map<std::size_t, std::size_t> extents;
  ankerl::unordered_dense::map<std::string_view, Sightings> names;
  std::size_t cells = 0;
  for (const GridRow* row : sample) {
    std::size_t extent = row->extent();
    while (extent > 1 && may_be_padding(row->cells[extent - 1])) --extent;
    ++widths[row->cells.size()];
    ++extents[extent];
    widest_extent = std::max(widest_extent, extent);
    bool repeats = false;
    bool holes = false;
    for (std::size_t column = 0; column < extent; ++column) {
      holes = holes || row->cells[column].empty();
      if (row->cells[column].empty()) continue;
      Sightings& seen = names[row->cells[column]];
      seen = {seen.cells + 1, column, seen.other_columns || (seen.cells != 0 && seen.column != column),
              seen.last_row};
      repeats = std::exchange(seen.last_row, row) == row || repeats;
      ++cells;
    }
    with_holes += holes ? share(1, rows) : 0;
    with_repeats += repeats ? share(1, rows) : 0;
  }
  different_extents = extents.size();
  usual_width = mode_of(widths).first;
  usual_extent = mode_of(extents).first;
  same_width = share(mode_of(widths).second, rows);
  same_extent = share(mode_of(extents).second, rows);
  const auto share_of_cells = [&](auto counts) {
    std::size_t found = 0;
    for (const auto& [name, seen] : names) found += counts(name, seen) ? seen.cells : 0;
    return share(found, cells);
  };
  recurring = share_of_cells([](std::string_view, const Sightings& seen) { return seen.cells > 1; });
  crossing = share_of_cells([](std::string_view, const Sightings& seen) { return seen.other_columns; });
  numeric = share_of_cells([](std::string_view name, const Sightings&) { return looks_numeric(name); });
  yes_no = share_of_cells([](std::string_view name, const Sightings&) {
    return cell_truth(name) || is_usual_missing_mark(name);
  });
}

double share_found_in(const GridRow& row, Rows others) {
  ankerl::unordered_dense::set<std::string_view> unfound(row.cells.begin(), row.cells.end());
  unfound.erase("");
  const std::size_t names = unfound.size();
  for (const GridRow* other : others) {
    for (std::size_t i = 0; i < other->cells.size() && !unfound.empty(); ++i) unfound.erase(other->cells[i]);
  }
  return share(names - unfound.size(), names);
}

std::vector<std::string_view> different_cells(const Grid& rows, std::size_t column) {
  ankerl::unordered_dense::set<std::string_view> names;
  for (const GridRow& row : rows) {
    if (column < row.cells.size() && !row.cells[column].empty()) names.insert(row.cells[column]);
  }
  return std::move(names).extract();
}

bool runs_like_baskets(Rows rows, std::size_t first, std::size_t second) {
  constexpr std::size_t kFewestRuns = 8;
  ankerl::unordered_dense::set<std::string_view> baskets;
  ankerl::unordered_dense::set<std::string_view> items;
  std::size_t repeats = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i]->cells.size() <= second) return false;
    if (i == 0 || rows[i]->cells[first] != rows[i - 1]->cells[first]) {
      if (!baskets.insert(rows[i]->cells[first]).second) return false;
      items.clear();
    }
    repeats += items.insert(rows[i]->cells[second]).second ? 0 : 1;
  }
  return baskets.size() >= kFewestRuns && baskets.size() < rows.size() && repeats * 10 <= rows.size();
}

std::vector<const GridRow*> filled_rows(const Grid& grid) {
  std::vector<const GridRow*> rows;
  for (const GridRow& row : grid) {
    if (row.extent() != 0) rows.push_back(&row);
  }
  return rows;
}

bool looks_numeric(std::string_view name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  return std::ranges::any_of(name, is_digit) && std::ranges::all_of(name, [&](char c) {
           return is_digit(c) || c == '.' || c == ',' || c == '-' || c == '+';
         });
}

}  // namespace fb
