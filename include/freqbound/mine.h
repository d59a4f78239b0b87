#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "freqbound/data.h"
#include "freqbound/summary.h"
#include "freqbound/types/control.h"
#include "freqbound/types/export.h"
#include "freqbound/types/format.h"
#include "freqbound/types/listing_options.h"
#include "freqbound/types/selection.h"
#include "freqbound/types/sink.h"
#include "freqbound/types/target.h"

namespace freqbound {

/// A summary gives the same results as its data, in the same order, at its threshold or above.
using DataOrSummary = std::variant<Data, Summary>;

/// The frequent items by item number, in the order of their names.
struct ItemNames {
  /// As a formula spells them: `"whole milk"`, `age="65+"`.
  std::vector<std::string> formula;
  /// Without quotes: `whole milk`, `age=65+`.
  std::vector<std::string> plain;
};

/// Sets of item numbers, one after another. Set i is items[offsets[i]] up to items[offsets[i + 1]], rising.
struct SetList {
  std::vector<std::uint32_t> items;
  std::vector<std::uint64_t> offsets{0};

  [[nodiscard]] std::size_t size() const { return offsets.size() - 1; }
};

struct Itemsets {
  std::uint64_t rows = 0;
  std::uint64_t min_count = 0;
  ItemNames names;
  SetList sets;
  std::vector<std::uint64_t> counts;
  ListingRecord record{};
};

/// The empty set is never a result. Results and their order do not depend on the number of threads.
FREQBOUND_API Itemsets mine(const DataOrSummary& source, const Selection& selection,
                            Target target = Target::frequent, const Control& control = {});

/// Writes the itemsets as they are found, with the columns itemset, count and support, and returns how many.
/// Unless they are all the frequent or closed ones, up to a size if frequent, CSV and JSON add `omits`.
/// Memory does not grow with the number of frequent, closed or maximal sets.
FREQBOUND_API std::uint64_t write_itemsets(const DataOrSummary& source, const Selection& selection,
                                           Target target, Format format, Sink& sink,
                                           const Control& control = {});
/// The same as lines like `1 5 7 (42)`.
FREQBOUND_API std::uint64_t write_fimi(const DataOrSummary& source, const Selection& selection, Target target,
                                       Sink& sink, const Control& control = {});

/// The number of itemsets, without listing them. It is in decimal digits, since it may be of any size.
FREQBOUND_API std::string count_itemsets(const DataOrSummary& source, const Selection& selection,
                                         Target target = Target::frequent, const Control& control = {});

/// Throws the InputError that a call on data would, so that a mistake need not wait for the data to be read.
FREQBOUND_API void validate(const Selection& selection);

}  // namespace freqbound
