#include "cli/mining_options.h"

#include "cli/listing_options.h"
#include "cli/threshold_options.h"
#include "freqbound/types/errors.h"

namespace freqbound::cli {

void MiningOptions::declare_selection(Options& options) {
  options.positional("SOURCE", path_,
                     "Data, a summary, or another miner's output; - is data on standard input");
  declare_threshold(options, selection.threshold);
  options.option("--top", "K", selection.top,
                 "Or the K results of highest count, with all that tie with the last");
  options.option("--max-size", "ITEMS", selection.max_size, "Leave out results with more items");
  options.option("--require", "ITEM", selection.require, "Keep only results with this item; may be repeated");
  options.option("--exclude", "ITEM", selection.exclude, "Mine without this item or column; may be repeated");
  options.option("--max-results", "N", selection.max_results,
                 "Stop, with status 3, at more results than this (default: 1000000000)");
}

void MiningOptions::declare_reading(Options& options) {
  declare_read_options(options, reading_);
  declare_listing_options(options, listing_);
}

DataOrSummary MiningOptions::read(const Control& control) const {
  const bool summary = Summary::is_file(path_);
  if (!summary && !listing_.any() && (reading_.layout != Layout::automatic || !is_listing_file(path_))) {
    validate(selection);
    return Data::read(path_, reading_, control);
  }
  refuse_row_options(reading_, path_);
  if (!summary) return import_listing(path_, listing_, control);
  if (listing_.any()) throw InputError(path_ + " is a summary, which records its own rows and threshold");
  return Summary::load(path_, control);
}

}  // namespace freqbound::cli
