#include "io/data/quantities.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"

namespace fb {
namespace {

// Of the cells of a numeric column.
struct Tally {
  double none = 0;
  double ones = 0;
  double others = 0;
  bool whole = true;
  bool past_two = false;

  [[nodiscard]] double all() const { return none + ones + others; }
  void add(const Tally& more) {
    *this = {none + more.none, ones + more.ones, others + more.others, whole && more.whole,
             past_two || more.past_two};
  }
};

// Nothing unless the column holds numbers, and often none.
std::optional<Tally> quantities_in(const TableColumn& column, std::uint64_t rows) {
  constexpr double kOftenNone = 0.15;
  constexpr std::size_t kMostParsed = 200;
  // Names and measurements that are nearly all different need no closer look.
  if (column.bins() ||
      static_cast<double>(column.values().size()) > (1 - kOftenNone) * static_cast<double>(rows) + 1)
    return std::nullopt;
  Tally tally;
  for (const Code code : column.missing_marks()) tally.none += static_cast<double>(column.rows_with(code));
  for (const Code code : column.values()) {
    const std::string_view name = column.dictionary().name(code);
    if (const std::optional<bool> truth = cell_truth(name)) {
      (*truth ? tally.ones : tally.none) += static_cast<double>(column.rows_with(code));
    } else if (!is_digit(name.back())) {
      if (!column.shows_nothing(code)) return std::nullopt;
      tally.none += static_cast<double>(column.rows_with(code));
    }
  }
  if (tally.none < kOftenNone * static_cast<double>(rows)) return std::nullopt;
  tally.others = static_cast<double>(rows) - tally.none - tally.ones;
  for (const Code code : column.values() | std::views::take(tally.others > 0 ? kMostParsed : 0)) {
    const std::optional<Rational> number = cell_number(column.dictionary().name(code));
    if (!number && !column.shows_nothing(code)) return std::nullopt;
    tally.whole = tally.whole && (!number || number->is_whole());
    tally.past_two = tally.past_two || number > Rational(2);
  }
  return tally;
}

}  // namespace

void refuse_pivot(std::span<const TableColumn* const> columns, std::string_view source) {
  constexpr std::size_t kFewestItems = 3;
  constexpr std::size_t kMostOthers = 3;
  if (columns.size() < kFewestItems || std::ranges::all_of(columns, &TableColumn::is_yes_no)) return;
  const std::uint64_t rows = columns[0]->rows();
  std::size_t items = 0;
  std::size_t others = 0;
  Tally all;
  // The columns that hold more than 0 and 1.
  std::vector<const TableColumn*> counting;
  Tally counts;
  for (const TableColumn* column : columns) {
    const std::optional<Tally> tally = quantities_in(*column, rows);
    // A basket's key, date or customer has many values, and does not count against it.
    if (!tally && 2 * column->values().size() <= rows) ++others;
    if (!tally) continue;
    ++items;
    all.add(*tally);
    if (tally->others == 0) continue;
    counting.push_back(column);
    counts.add(*tally);
  }
  if (items < kFewestItems || counting.empty() || others > kMostOthers || 3 * others > items ||
      items < columns.size() - items)
    return;
  // A few counts, such as that of children, may stand among the yes/no columns of a survey.
  if (3 * counting.size() < items && counts.ones < 3 * counts.others) return;
  // Answers that are coded 0, 1 and 2 are a third zeros, and measurements may have many gaps.
  // But on a scale, 1 is seldom most of the answers.
  const double least_none = !all.whole ? 0.55 : all.past_two && all.ones > all.others ? 0.2 : 0.4;
  if (all.none < least_none * all.all()) return;
  fail(
      "{}: the numbers in {} and other columns may be quantities of items; if so, give --quantities, and any "
      "number above 0 is a yes; if each number is a value of its own, give --layout table",
      source, excerpt(counting[counting.size() / 2]->name()));
}

}  // namespace fb
