#include "mine/rare_cuts.h"

#include <algorithm>

#include "model/bin_labels.h"

namespace fb {
namespace {

// Strictly between them, with the fewest digits, and ending in 5 rather than another digit.
Rational roundest_between(const Rational& low, const Rational& high) {
  Rational power = 1;
  while (power < std::max(low.abs(), high.abs())) power *= 10;
  for (;; power /= 10) {
    for (const Rational& step : {power, power / 2}) {
      if (Rational next = step * ((low / step).floor() + 1); next < high) return next;
    }
  }
}

}  // namespace

NamedBins name_bins(const FittedBins& bins, const std::vector<bool>& stored, std::uint64_t min_count) {
  std::vector<Rational> cuts;
  for (const auto& [at, below, rows] : bins.cuts)
    cuts.push_back(rows >= min_count ? at : roundest_between(below.value_or(at - 1), at));
  NamedBins named{bin_labels(cuts), "=" + cuts_text(cuts)};
  for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
    if (stored[cut] || stored[cut + 1]) continue;
    named.labels[cut] = named.labels[cut + 1] = "";
    named.option = ":" + std::to_string(bins.wanted);
  }
  return named;
}

}  // namespace fb
