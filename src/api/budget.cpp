#include "freqbound/budget.h"

#include <algorithm>
#include <map>
#include <set>

#include "api/data_access.h"
#include "api/summary_access.h"
#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"
#include "mine/budget/within_budget.h"
#include "mine/levels/levelwise.h"
#include "model/parser.h"
#include "model/value_match.h"

namespace freqbound {
namespace {

fb::Workload items_named(const std::vector<Query>& queries, const fb::Vocabulary& vocabulary,
                         const fb::Run& run) {
  if (queries.empty()) return {};
  std::map<fb::Atom, fb::Item> items;
  for (fb::Item item = 0; item < vocabulary.items.size(); ++item) items.emplace(vocabulary.items[item], item);
  fb::Workload workload;
  std::set<std::pair<std::string, std::optional<std::string>>> unknown;
  std::string first_unknown;
  for (const auto& [text, origin] : queries) {
    run.throw_if_stopped();
    std::set<fb::Item> named;
    try {
      fb::bind_names(fb::parse_quantity(text), text, [&](const fb::Name& name) {
        if (std::optional<fb::Formula> meaning = fb::meaning_in_data(vocabulary, name)) {
          meaning->for_each_atom([&](fb::Atom atom) {
            if (!vocabulary.schema[atom.attribute].categorical()) atom.value = fb::Atom::kYes;
            if (const auto item = items.find(atom); item != items.end()) named.insert(item->second);
          });
          return fb::Atom{};
        }
        // As in `bound`, a basket item or a value may be absent from the rows, but a column may not.
        if (!vocabulary.baskets && !(name.value && vocabulary.schema.find(name.attribute)))
          throw InputError(fb::unknown_name_message(vocabulary.schema, name));
        if (unknown.empty()) first_unknown = fb::unknown_name_message(vocabulary.schema, name);
        unknown.emplace(name.attribute, name.value);
        return fb::Atom{};
      });
    } catch (const InputError& error) {
      fb::fail("{}{}{}", origin, origin.empty() ? "" : ", ", error.what());
    }
    workload.emplace_back(named.begin(), named.end());
  }
  if (!unknown.empty()) {
    run.warn(fmt::format("the workload has {} that no row has; the first: {}",
                         fb::counted(unknown.size(), "name"), first_unknown));
  }
  return workload;
}

}  // namespace

void validate_budget(const SummaryBudget& budget) {
  if (budget.itemsets == 0 || budget.itemsets > fb::kMaxStoredSets)
    fb::fail("the budget must be from 1 to {} itemsets", fb::grouped_text(fb::kMaxStoredSets));
  if (budget.min_item_count == 0 || budget.min_item_count > kLargestMinCount)
    fb::fail("the minimum item count must be from 1 to 2^60");
}

Summary summarize_within(const Data& data, const SummaryBudget& budget, const Control& control) {
  validate_budget(budget);
  const fb::Run run(control);
  const fb::Dataset& dataset = dataset_of(data);
  Summary summary = make_summary(
      fb::summarize_within_budget(
          dataset,
          {budget.itemsets, budget.min_item_count, items_named(budget.workload, dataset.vocabulary, run)},
          run),
      data, fb::count_items(dataset, run), run);
  run.note(summary.description());
  if (summary.itemsets() == 0) {
    run.warn(fmt::format("nothing is stored but the number of rows: no item is in {} or more",
                         fb::counted(summary.min_count(), "row")));
  } else {
    run.note("a budget summary can hold the counts of rare combinations; audit it before you share it");
  }
  return summary;
}

}  // namespace freqbound
