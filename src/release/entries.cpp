#include "release/entries.h"

#include <algorithm>
#include <map>

#include "base/errors.h"
#include "io/escape.h"
#include "release/wording.h"

namespace fb {
namespace {

using Entry = LabelledTable::Entry;

void allow_for_rounding(Entry& entry, const TableSpec& spec) {
  const bool own_rule = entry.sum && spec.total_rounding;
  const RoundingRule& rounding = own_rule ? *spec.total_rounding : spec.rounding;
  if (!entry.shown || rounding.rule.empty()) return;
  const Integer count = *entry.shown;
  if (!(count + rounding.slack).is_small()) fail("{}: a count must be below 2^62", entry.place);
  if (!Rational(count, rounding.base).is_whole()) {
    fail("{}: {} is not a multiple of {}, although {} says {} = {}{}", entry.place, count, rounding.base,
         spec.entry, own_rule ? "total_rounding" : "rounding", toml_string(rounding.rule),
         entry.sum && !own_rule ? R"(. If totals are not rounded, add total_rounding = "exact")" : "");
  }
  entry.count = {std::max(count - rounding.slack, Integer(0)), count + rounding.slack};
}

void refuse_repeats(const LabelledTable& table) {
  std::map<std::vector<std::uint32_t>, const Entry*> seen;
  for (const Entry& entry : table.entries) {
    const auto [first, added] = seen.emplace(entry.labels, &entry);
    if (added) continue;
    fail(
        "{}: {} is counted here and in {}. If another column tells them apart, name it in rows, or keep one "
        "of its "
        "values with select = {{ HEADER = \"value\" }}, in {}. If they are in different blocks, give each a "
        "[[table]] "
        "with its own lines, as in lines = [\"1\", \"6..9\"]",
        entry.place, excerpt(table.describe(entry)), first->second->place, table.spec->entry);
  }
}

}  // namespace

void account_for_entry(LabelledTable& table, const LabelledTable::Entry& entry,
                       const TableLayout::FigureColumn& column, const Figure& figure,
                       std::string_view percentage) {
  Ledger& ledger = table.ledger;
  ledger.mark(entry.row, entry.column,
              entry.marked  ? CellUse::marker
              : entry.shown ? CellUse::count
                            : CellUse::percentage);
  if (table.layout.status) ledger.mark(entry.row, *table.layout.status, CellUse::marker);
  if (column.percent) ledger.mark(entry.row, *column.percent, CellUse::percentage);
  for (const std::string& marker : figure.markers) table.markers_seen.try_emplace(marker, entry.place);
  if (!entry.marked) return;
  const auto leave_unused = [&](std::size_t at, std::string_view text) {
    const std::optional<WrittenNumber> number = parse_percentage(text);
    const std::optional<Integer> count = parse_count(text);
    if (!(count ? *count > 0 : number && number->value > 0) || table.spec->markers.contains(text)) return;
    ledger.add({.where = table.sheet->place(entry.row, at),
                .why = fmt::format("{} is printed although a marker hides this count", excerpt(text)),
                .name = cell_name(table.sheet->place(entry.row, at))});
  };
  if (table.layout.status && !table.sheet->text(entry.row, *table.layout.status).empty())
    leave_unused(entry.column, table.sheet->text(entry.row, entry.column));
  if (!entry.share && table.spec->percent_of != "ignore")
    leave_unused(column.percent.value_or(entry.column), percentage);
}

void finish_entries(LabelledTable& table) {
  for (Entry& entry : table.entries) {
    allow_for_rounding(entry, *table.spec);
    if (!table.spec->totals_are_sums || !entry.sum) continue;
    entry.count = entry.share = std::nullopt;
    entry.marked = false;
  }
  refuse_repeats(table);
}

}  // namespace fb
