#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/rational.h"

namespace fb {

// A proof as its file holds it: formulae are text, so that it stands apart from any schema. The format
// and its rules are in docs/proofs.md.
struct Proof {
  // quantity >= value, or quantity <= value.
  struct Inequality {
    std::string quantity;
    bool upper = false;
    Rational value;
    // The value is a share of all rows, in a source that counts them. A rate needs no such mark.
    bool share = false;
  };

  // Weights above 0, each on a numbered thing.
  using Weights = std::vector<std::pair<std::size_t, Rational>>;

  // Either splits into the cases [split] <= threshold and [split] >= threshold + 1, or ends its case.
  struct Step {
    std::optional<std::string> split{};
    Integer threshold{};
    // On the claim's premises, and on the cases that lead here, the outermost being 0.
    Weights premises{};
    Weights cases{};
    // It shows that no data set falls under this case.
    bool contradiction = false;
  };

  struct Claim {
    // Nothing means that no data set fits the source.
    std::optional<Inequality> conclusion;
    // The conclusion is about whole rows only.
    bool whole_rows = false;
    std::vector<Inequality> premises;
    // A split is followed by the steps of its first case, and then those of its second.
    std::vector<Step> steps;
  };

  bool counts = false;
  std::vector<Claim> claims;
};

}  // namespace fb
