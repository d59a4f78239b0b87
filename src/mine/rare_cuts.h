#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/vocabulary.h"

namespace fb {

// What a summary may say of bins whose cuts were taken from the data.
struct NamedBins {
  // By bin. Empty for one that is not named.
  std::vector<std::string> labels;
  // What follows the column in --bins: "=18,65" if all are named, and else ":4".
  std::string option;
};

// A cut that fewer than `min_count` rows have moves down to a round number that no row has, so each bin keeps
// its rows. A cut is named only if a bin beside it is `stored`, since narrow bins would show rare values
// nearly as well as their own digits.
NamedBins name_bins(const FittedBins& bins, const std::vector<bool>& stored, std::uint64_t min_count);

}  // namespace fb
