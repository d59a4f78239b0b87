#pragma once

#include <cstdint>

#include "base/errors.h"
#include "base/number_text.h"

namespace fb {

// A search passed its limit on results. Callers that know the cause catch it and say more.
class TooManyResults : public StoppedError {
 public:
  explicit TooManyResults(std::uint64_t limit, std::string_view what = "itemsets")
      : StoppedError(fmt::format("there are more than {} {}", grouped_text(limit), what)) {}
};

}  // namespace fb
