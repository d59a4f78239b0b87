#include "mine/summarize.h"

#include <algorithm>

#include "mine/levels/families.h"
#include "mine/levels/row_counter.h"
#include "mine/parts/passes.h"
#include "mine/too_many.h"

namespace fb {
namespace {

// Every column is kept, in its place, and all bins; account_for_omissions() takes out those that are rare.
Schema columns_without_values(const Vocabulary& vocabulary) {
  Schema schema;
  for (std::uint32_t number = 0; number < vocabulary.schema.size(); ++number) {
    const Attribute& column = vocabulary.schema[number];
    if (vocabulary.is_binned(number)) {
      schema.add(column);
    } else {
      schema.add({column.name, column.categorical() ? Attribute::Kind::open : Attribute::Kind::yes_no});
    }
  }
  return schema;
}

Summary summary_from(const Vocabulary& vocabulary, const Ranking& ranking,
                     const std::function<ItemsetTree()>& search) {
  Summary summary;
  summary.min_count = ranking.min_count;
  summary.vocabulary = frequent_vocabulary(vocabulary, ranking);
  try {
    summary.sets = search();
  } catch (const TooManyResults& error) {
    throw TooManyResults(error.limit, error.widest,
                         "itemsets, which is the most that a summary holds; raise the threshold");
  }
  return summary;
}

}  // namespace

Vocabulary frequent_vocabulary(const Vocabulary& vocabulary, const Ranking& ranking) {
  Vocabulary kept;
  kept.baskets = vocabulary.baskets;
  kept.preparation = vocabulary.preparation;
  if (!vocabulary.baskets) {
    kept.schema = columns_without_values(vocabulary);
    kept.binned = vocabulary.binned;
  }
  for (const Item item : ranking.items) {
    Atom atom = vocabulary.items[item];
    const Attribute& attribute = vocabulary.schema[atom.attribute];
    if (vocabulary.baskets) {
      const std::optional<std::uint32_t> known = kept.schema.find(attribute.name);
      atom.attribute =
          known ? *known
                : kept.schema.add({attribute.name, attribute.categorical() ? Attribute::Kind::open
                                                                           : Attribute::Kind::yes_no});
    }
    if (attribute.categorical())
      atom.value = kept.schema.add_value(atom.attribute, attribute.values[atom.value]);
    kept.items.push_back(atom);
  }
  return kept;
}

Summary summarize(const Vocabulary& vocabulary, const Ranking& ranking, const CounterMaker& make_counter,
                  const Run& run) {
  return summary_from(vocabulary, ranking, [&] {
    return mine_family(Target::non_derivable, ranking, make_counter, {}, run).take_tree();
  });
}

Summary summarize(const PartedRows& rows, const Ranking& ranking, std::size_t max_size, const Run& run) {
  Summary summary = summary_from(rows.vocabulary(), ranking,
                                 [&] { return search_in_passes(rows, ranking, max_size, run); });
  summary.max_size = max_size;
  return summary;
}

Summary summarize(const Dataset& data, std::uint64_t min_count, const Run& run) {
  const Ranking ranking = rank_items(data.vocabulary, count_items(data, run), data.rows(), min_count);
  return summarize(data.vocabulary, ranking, row_counters(data, ranking, run), run);
}

}  // namespace fb
