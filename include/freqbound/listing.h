#pragma once

#include <optional>
#include <string>
#include <vector>

#include "freqbound/mine.h"
#include "freqbound/summary.h"
#include "freqbound/types/listing_options.h"

namespace freqbound {

/// Reads a list of frequent or closed itemsets: lines like `1 5 7 (42)` or
/// `a b #SUP: 42`, mlxtend's CSV, or our own output. If some support is rounded so that several counts fit,
/// the summary is of Kind::rounded. Counts that no data has are an InconsistentError.
FREQBOUND_API Summary import_listing(const std::string& path, const ListingOptions& options,
                                     const Control& control = {});

/// Such a list in memory, as the columns of a data frame.
struct ListedItemsets {
  /// For messages.
  std::string name = "the itemsets";
  /// By item number.
  std::vector<std::string> names{};
  /// The names are spelt as in a CSV of itemsets, so one may stand for several items: `"whole milk" & tea`.
  bool spelt = false;
  /// Some were taken out, so only ListingOptions::kind can say that the rest are complete.
  bool filtered = false;
  /// Their items need not rise.
  SetList sets{};
  /// Each has a text for every itemset, or none.
  std::vector<std::string> counts{};
  std::vector<std::string> supports{};
  std::vector<std::string> omits{};
  /// If the list came from mine(). It takes the place of the options, unless itemsets were since removed.
  std::optional<ListingRecord> record{};
};

FREQBOUND_API Summary import_listing(const ListedItemsets& itemsets, const ListingOptions& options,
                                     const Control& control = {});

/// Throws the InputError that Data::from_arrow does if a frame with these columns holds itemsets or rules.
FREQBOUND_API void refuse_saved_results(const std::string& name, const std::vector<std::string>& columns,
                                        bool has_lists);

/// Whether it came from import_listing. No data stands behind such a summary, so its counts may conflict.
FREQBOUND_API bool was_imported(const Summary& summary);

/// Whether a regular file begins as such a list does. False for a pipe, which can be read only once.
FREQBOUND_API bool is_listing_file(const std::string& path);

}  // namespace freqbound
