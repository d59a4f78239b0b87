#include "io/data/long_recognition.h"

#include <algorithm>
#include <initializer_list>

#include "base/errors.h"
#include "io/data/table_column.h"
#include "io/escape.h"
#include "io/unicode.h"

namespace fb {
namespace {

using Words = std::initializer_list<std::string_view>;

// Whether the name is one of `stems`, perhaps with an ending such as "_id" or "No".
bool is_called(const std::string& name, Words stems) {
  std::string word = folded(name);
  std::erase_if(word, [](char c) { return c == '_' || c == ' ' || c == '.' || c == '-' || c == '#'; });
  const Words endings{"", "s", "id", "no", "nr", "num", "number", "code", "key", "name", "description"};
  return std::ranges::any_of(stems, [&](std::string_view stem) {
    return word.starts_with(stem) &&
           std::ranges::contains(endings, std::string_view(word).substr(stem.size()));
  });
}

// Of the rows, the share of different values in a column.
double variety(const Grid& rows, std::size_t column) {
  ankerl::unordered_dense::set<std::string_view> values;
  for (const GridRow& row : rows)
    values.insert(column < row.cells.size() ? row.cells[column] : std::string_view());
  return rows.empty() ? 1 : static_cast<double>(values.size()) / static_cast<double>(rows.size());
}

bool is_yes_no(const Grid& rows, std::size_t column) {
  return std::ranges::all_of(rows, [&](const GridRow& row) {
    return column >= row.cells.size() || row.cells[column].empty() || cell_truth(row.cells[column]);
  });
}

void refuse_packed_lists(const TableSource& source, const Grid& rows, std::size_t column) {
  const auto has_list = [&](const GridRow& row) {
    return column < row.cells.size() && row.cells[column].find_first_of(",;|") != std::string::npos;
  };
  if (!folded(source.header[column]).ends_with('s') ||
      2 * std::ranges::count_if(rows, has_list) <= std::ssize(rows))
    return;
  fail(
      "{}: the column {} seems to hold several items in each cell; save one basket a line with a cell for "
      "each item, or give "
      "--layout table to take each cell as one value",
      source.name, excerpt(source.header[column]));
}

// Each value of the first column stands in one short run of rows, in which the second does not repeat.
bool runs_like_baskets(const Grid& rows, std::size_t first, std::size_t second) {
  constexpr std::size_t kFewestRuns = 8;
  ankerl::unordered_dense::set<std::string_view> baskets;
  ankerl::unordered_dense::set<std::string_view> items;
  std::size_t repeats = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].cells.size() <= second) return false;
    if (i == 0 || rows[i].cells[first] != rows[i - 1].cells[first]) {
      if (!baskets.insert(rows[i].cells[first]).second) return false;
      items.clear();
    }
    repeats += items.insert(rows[i].cells[second]).second ? 0 : 1;
  }
  return baskets.size() >= kFewestRuns && baskets.size() < rows.size() && repeats * 10 <= rows.size();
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
    if (is_called(name, {"basket", "invoice", "order", "transaction", "trans", "tid", "receipt", "cart",
                         "session", "ticket", "bill", "customer", "member", "user"}) &&
        (asked || (variety(first_rows, place) < 1 && !is_yes_no(first_rows, place))))
      baskets.push_back(place);
    if (is_called(name, {"item", "product", "sku", "stock", "article", "description"}) &&
        !is_yes_no(first_rows, place))
      items.push_back(place);
  }
  if (!asked && !items.empty()) refuse_packed_lists(source, first_rows, items[0]);
  const bool pair = named.size() == 2;
  const bool by_name = !baskets.empty() && !items.empty();
  if (!asked && !by_name &&
      !(pair && ((!baskets.empty() && !is_yes_no(first_rows, named[1])) ||
                 runs_like_baskets(first_rows, named[0], named[1]))))
    return options;

  const bool clear = pair && by_name;
  if (options.basket.empty() && clear) options.basket = source.header[baskets[0]];
  if (options.item.empty() && clear) options.item = source.header[items[0]];
  if (!options.basket.empty() && !options.item.empty()) return options;
  const auto proposal = [&](const std::string& given, const std::vector<std::size_t>& likely,
                            std::size_t otherwise) -> std::string {
    if (!given.empty()) return excerpt(given);
    return !likely.empty() ? excerpt(source.header[likely[0]])
           : pair          ? excerpt(source.header[named[otherwise]])
                           : "COLUMN";
  };
  const std::string columns = fmt::format("--basket {} --item {}", proposal(options.basket, baskets, 0),
                                          proposal(options.item, items, 1));
  if (asked) fail("{}: the long layout needs both of its columns, as in {}", source.name, columns);
  fail(
      "{}: this looks like one row for each basket and item; if so, name the columns, as in {}; if each row "
      "is a "
      "record of its own, give --layout table",
      source.name, columns);
}

}  // namespace fb
