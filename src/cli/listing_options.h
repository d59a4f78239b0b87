#pragma once

#include "cli/options.h"
#include "freqbound/listing.h"

namespace freqbound::cli {

// --rows, --source-min-count, --source-kind and --source-unit, under their own heading.
inline void declare_listing_options(Options& options, ListingOptions& target) {
  using Kind = ListingOptions::Kind;
  using Unit = ListingOptions::Unit;
  options.group("Reading another miner's output");
  options.option("--rows", "N", target.rows, "The number of rows that it mined");
  options.option("--source-min-count", "ROWS", target.min_count, "The threshold that it used");
  options.choice<std::optional<Kind>, Kind>("--source-kind", target.kind,
                                            {{"frequent", Kind::frequent}, {"closed", Kind::closed}},
                                            "Which itemsets it listed");
  options.choice<std::optional<Unit>, Unit>(
      "--source-unit", target.unit,
      {{"count", Unit::count}, {"percent", Unit::percent}, {"share", Unit::share}},
      "What its supports are, if two readings fit");
  options.group("Options");
}

}  // namespace freqbound::cli
