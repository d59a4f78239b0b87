#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/dataset.h"

namespace fb {

// Another miner's list of itemsets, without the empty set.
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
};

}  // namespace fb
