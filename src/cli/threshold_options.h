#pragma once

#include "cli/options.h"
#include "freqbound/types/threshold.h"

namespace freqbound::cli {

inline void declare_threshold(Options& options, Threshold& target) {
  options.option("--min-support", "SHARE", target.min_support,
                 "An itemset is frequent in at least this share of the rows: 5%, 0.05 or 1/20");
  options.option("--min-count", "ROWS", target.min_count, "Or in at least this many rows");
}

}  // namespace freqbound::cli
