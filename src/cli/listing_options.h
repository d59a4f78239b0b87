#pragma once

#include "cli/options.h"
#include "freqbound/listing.h"

namespace freqbound::cli {

// --rows, --source-min-count, --source-kind and the like, under their own heading.
inline void declare_listing_options(Options& options, ListingOptions& target) {
  using Kind = ListingOptions::Kind;
  using Unit = ListingOptions::Unit;
  options.group("Reading another miner's output");
  options.option("--rows", "N", target.rows, "The number of rows that it mined");
  options.option("--source-min-count", "ROWS", target.min_count, "The threshold that it used");
  options.choice<std::optional<Kind>, Kind>("--source-kind", target.kind,
                                            {{"frequent", Kind::frequent}, {"closed", Kind::closed}},
                                            "It listed all the itemsets of this kind, and left out no item");
  options.option("--source-max-size", "ITEMS", target.max_size,
                 "Its limit on the size of an itemset, or 0 for none (default: unknown)");
  options.choice<std::optional<Unit>, Unit>(
      "--source-unit", target.unit,
      {{"count", Unit::count}, {"percent", Unit::percent}, {"share", Unit::share}},
      "What its supports are, if two readings fit");
  options.group("Options");
}

}  // namespace freqbound::cli
