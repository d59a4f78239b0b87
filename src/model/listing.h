#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "freqbound/types/listing_options.h"
#include "model/dataset.h"

namespace fb {

using freqbound::Omits;

// A miner's list of itemsets, without the empty set.
struct Listing {
  // For messages.
  std::string name;
  std::uint64_t rows = 0;
  std::uint64_t min_count = 1;
  // Each row is an itemset, with its items rising.
  Dataset sets;
  // By itemset: the range of its count, within min_count..rows, and its line in the file.
  std::vector<std::uint64_t> lower;
  std::vector<std::uint64_t> upper;
  std::vector<std::size_t> lines;

  // What absence rests on. The kind and the limit on size may be unknown; SIZE_MAX is no limit.
  std::optional<freqbound::ListingOptions::Kind> kind{};
  std::optional<std::size_t> max_size = SIZE_MAX;
  Omits omits = Omits::nothing;
  // Some itemsets may have been taken out of it, by an unknown rule.
  bool filtered = false;
};

}  // namespace fb
