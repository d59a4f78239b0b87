#include "io/data/long_recognition.h"

#include <algorithm>
#include <optional>

#include "base/errors.h"
#include "base/text.h"
#include "io/data/column_names.h"
#include "io/data/grid_shape.h"
#include "io/escape.h"

namespace fb {
namespace {

bool is_yes_no(const Grid& rows, std::size_t column) {
  return std::ranges::all_of(rows, [&](const GridRow& row) {
    return column >= row.cells.size() || row.cells[column].empty() || cell_truth(row.cells[column]);
  });
}

}  // namespace

ReadOptions with_long_columns(const TableSource& source, const Grid& first_rows, ReadOptions options) {
  const bool asked = options.layout == Layout::long_lines || !options.basket.empty() || !options.item.empty();
  std::vector<std::size_t> named;
  std::vector<std::size_t> baskets;
  std::vector<std::size_t> items;
  for (std::size_t place = 0; place < source.header.size(); ++place) {
    const std::string& name = source.header[place];
    if (is_index_name(name)) continue;
    named.push_back(place);
    if (equal_ignoring_case(name, options.basket) || equal_ignoring_case(name, options.item)) continue;
    if (names_basket(name) && (asked || (different_cells(first_rows, place).size() < first_rows.size() &&
                                         !is_yes_no(first_rows, place))))
      baskets.push_back(place);
    if (names_item(name) && !is_yes_no(first_rows, place)) items.push_back(place);
  }
  const bool pair = named.size() == 2;
  const bool by_name =
      (!baskets.empty() || !options.basket.empty()) && (!items.empty() || !options.item.empty());
  if (!asked && !by_name &&
      !(pair && ((!baskets.empty() && !is_yes_no(first_rows, named[0] + named[1] - baskets[0])) ||
                 runs_like_baskets(filled_rows(first_rows), named[0], named[1]))))
    return options;

  const bool clear = pair && by_name;
  if (options.basket.empty() && clear) options.basket = source.header[baskets[0]];
  if (options.item.empty() && clear) options.item = source.header[items[0]];
  if (!options.basket.empty() && !options.item.empty()) return options;
  // Of two columns, each is what the other is not.
  std::optional<std::size_t> basket = baskets.empty() ? std::nullopt : std::optional(baskets[0]);
  std::optional<std::size_t> item = items.empty() ? std::nullopt : std::optional(items[0]);
  if (!options.basket.empty()) basket = source.find(options.basket, "--basket");
  if (!options.item.empty()) item = source.find(options.item, "--item");
  if (pair && !basket) basket = named[item == named[0] ? 1 : 0];
  if (pair && !item) item = named[basket == named[1] ? 0 : 1];
  const auto name_of = [&](std::size_t place) { return excerpt(source.header[place]); };
  const std::string columns =
      fmt::format("--basket {} --item {}", basket.transform(name_of).value_or("COLUMN"),
                  item.transform(name_of).value_or("COLUMN"));
  if (asked) fail("{}: the long layout needs both of its columns, as in {}", source.name, columns);
  fail(
      "{}: this looks like one row for each basket and item; if so, name the columns, as in {}; if each row "
      "is a "
      "record of its own, give --layout table",
      source.name, columns);
}

}  // namespace fb
