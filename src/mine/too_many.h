#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/errors.h"
#include "base/number_text.h"

namespace fb {

// The largest frequent set that a search has met.
struct Widest {
  std::size_t size = 0;
  std::uint64_t count = 0;
  // How many of its items the others imply, at least.
  std::size_t implied = 0;
};

// A search passed its limit on results. Callers that know the remedy catch it and say more.
class TooManyResults : public StoppedError {
 public:
  explicit TooManyResults(std::uint64_t passed, Widest widest_met = {}, std::string_view what = "itemsets")
      : StoppedError(fmt::format("there are more than {} {}", grouped_text(passed), what)),
        limit(passed),
        widest(widest_met) {}

  std::uint64_t limit;
  Widest widest;
};

}  // namespace fb
