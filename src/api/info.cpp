#include "freqbound/info.h"

#include <algorithm>
#include <numeric>

#include "api/data_access.h"
#include "base/errors.h"
#include "base/number_text.h"
#include "io/properties.h"
#include "mine/ranking.h"
#include "model/formula_text.h"
#include "model/lexer.h"

namespace freqbound {
namespace {

// The items, most frequent first.
std::vector<fb::Item> by_count(const std::vector<std::uint64_t>& counts) {
  std::vector<fb::Item> items(counts.size());
  std::ranges::iota(items, fb::Item{0});
  std::ranges::stable_sort(items, std::greater<>(), [&](fb::Item item) { return counts[item]; });
  return items;
}

void write_top_items(const fb::Vocabulary& vocabulary, const std::vector<std::uint64_t>& counts, Sink& sink) {
  constexpr std::size_t kShown = 10;
  const std::vector<fb::Item> items = by_count(counts);
  fb::RecordWriter writer(sink, Format::table,
                          {items.size() > kShown ? "most frequent items" : "item", "baskets"});
  for (const fb::Item item : std::span(items).first(std::min(kShown, items.size())))
    writer.text(fb::atom_text(vocabulary.schema, vocabulary.items[item]))
        .number(fb::grouped_text(counts[item]));
  writer.finish();
}

void write_columns(const fb::Dataset& data, const std::vector<std::uint64_t>& counts, Sink& sink) {
  const fb::Vocabulary& vocabulary = data.vocabulary;
  std::vector<std::string> commonest(vocabulary.schema.size());
  std::vector<std::uint64_t> most(vocabulary.schema.size());
  for (const fb::Item item : by_count(counts)) {
    const fb::Atom atom = vocabulary.items[item];
    if (!commonest[atom.attribute].empty()) continue;
    commonest[atom.attribute] = fb::atom_text(vocabulary.schema, atom);
    most[atom.attribute] = counts[item];
  }
  std::vector<std::uint64_t> missing(vocabulary.schema.size());
  for (const fb::BlankCells& blanks : data.blanks) missing[blanks.attribute] = blanks.count;

  fb::RecordWriter writer(sink, Format::table,
                          {"column", "read as", "items", "missing", "most frequent item", "rows"});
  for (std::uint32_t number = 0; number < vocabulary.schema.size(); ++number) {
    const fb::Attribute& column = vocabulary.schema[number];
    const bool binned = vocabulary.is_binned(number);
    writer.text(fb::quoted_name(column.name))
        .text(binned                 ? "bins"
              : column.categorical() ? "values"
                                     : "yes/no");
    writer.number(fb::grouped_text(column.categorical() ? column.values.size() : 1))
        .number(fb::grouped_text(missing[number]));
    writer.text(commonest[number]).number(fb::grouped_text(most[number]));
  }
  writer.finish();
}

}  // namespace

void write_info(const Data& data, Sink& sink, Format format, const Control& control) {
  const fb::Reading& reading = local_reading_of(data);
  const fb::Dataset& dataset = reading.dataset;
  const fb::SpilledRows* const spilled = reading.spilled.get();
  std::uint64_t longest = spilled != nullptr ? spilled->longest_row() : 0;
  for (std::size_t row = 0; row < dataset.rows(); ++row) longest = std::max(longest, dataset.row(row).size());
  std::vector<std::string> dropped;
  dropped.reserve(reading.dropped.size());
  for (const auto& [rows, reason] : reading.dropped)
    dropped.push_back(fmt::format("{} {}", fb::grouped_text(rows), reason));
  fb::write_properties({{"kind", "data"},
                        {"layout", fb::layout_name(reading.layout)},
                        {"rows", reading.rows()},
                        {"items", dataset.vocabulary.items.size()},
                        {"entries", spilled != nullptr ? spilled->entries() : dataset.entries.size()},
                        {"longest_row", longest},
                        {"rows_read", reading.rows_read},
                        {"dropped", dropped},
                        {"preparation", dataset.vocabulary.preparation},
                        {"remarks", reading.remarks}},
                       sink, format);
  if (format != Format::table) return;
  const std::vector<std::uint64_t> counts =
      spilled != nullptr ? spilled->item_counts() : fb::count_items(dataset, fb::Run(control));
  sink.write("\n");
  dataset.vocabulary.baskets ? write_top_items(dataset.vocabulary, counts, sink)
                             : write_columns(dataset, counts, sink);
}

void write_info(const Summary& summary, Sink& sink, Format format) {
  fb::write_properties(
      {{"kind", "summary"},
       {"stored", std::string(kind_name(summary.kind()))},
       {"rows", summary.rows()},
       {"itemsets", summary.itemsets()},
       {summary.kind() == Summary::Kind::budget ? "min_item_count" : "min_count", summary.min_count()},
       {"items", summary.items().size()},
       {"columns", summary.columns()},
       {"preparation", summary.preparation()}},
      sink, format);
}

}  // namespace freqbound
