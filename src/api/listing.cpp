#include "freqbound/listing.h"

#include <algorithm>
#include <utility>

#include "api/summary_access.h"
#include "base/errors.h"
#include "io/escape.h"
#include "io/listing/itemset_text.h"
#include "io/listing/listing_builder.h"
#include "io/listing/listing_file.h"
#include "io/listing/saved_results.h"
#include "mine/import.h"

namespace freqbound {
namespace {

// As a step of its preparation, the mark lasts when the summary is saved.
constexpr std::string_view kImported = "--rows ";

Summary imported(const fb::Listing& listing, const fb::Run& run) {
  fb::Summary summary = fb::summarize_listing(listing, run);
  summary.vocabulary.preparation.push_back(std::string(kImported) + std::to_string(summary.rows()));
  return make_summary(std::move(summary));
}

}  // namespace

Summary import_listing(const std::string& path, const ListingOptions& options, const Control& control) {
  const fb::Run run(control);
  return imported(fb::read_listing(path, options, run), run);
}

Summary import_listing(const ListedItemsets& itemsets, const ListingOptions& options,
                       const Control& control) {
  const fb::Run run(control);
  fb::ListingBuilder builder(itemsets.name, run);
  builder.unit = ListingOptions::Unit::share;
  builder.filtered = itemsets.filtered;
  const SetList& sets = itemsets.sets;
  std::vector<std::string> names;
  for (std::size_t set = 0; set < sets.size(); ++set) {
    for (std::uint64_t place = sets.offsets[set]; place < sets.offsets[set + 1]; ++place) {
      const std::string& name = itemsets.names.at(sets.items.at(place));
      if (!itemsets.spelt) names.push_back(name);
      if (itemsets.spelt && !fb::read_itemset_cell(name, names)) {
        fb::fail("{}:{}: expected a list of items, or text such as a & b, not {}", itemsets.name, set + 1,
                 fb::excerpt(name));
      }
    }
    const auto cell = [&](const std::vector<std::string>& column) {
      return column.empty() ? "" : column.at(set);
    };
    builder.add(names, {cell(itemsets.counts), cell(itemsets.supports), cell(itemsets.omits)}, set + 1);
  }
  return imported(std::move(builder).finish(options, itemsets.record), run);
}

void refuse_saved_results(const std::string& name, const std::vector<std::string>& columns, bool has_lists) {
  fb::refuse_saved_results(name, columns, has_lists);
}

bool was_imported(const Summary& summary) {
  return std::ranges::any_of(summary.preparation(),
                             [](const std::string& step) { return step.starts_with(kImported); });
}

bool is_listing_file(const std::string& path) { return fb::looks_like_listing(path, fb::Run()); }

}  // namespace freqbound
