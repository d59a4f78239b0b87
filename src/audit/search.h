#pragma once

#include <string>
#include <vector>

#include "audit/verdict.h"
#include "bound/scope.h"

namespace fb {

struct Searched {
  // Those to be listed, in order.
  std::vector<Examined> listed{};
  std::uint64_t groups = 0;
  bool finished = true;
  // What was examined, as a phrase.
  std::string account{};
};

// Every cell of one cross-tabulation, with both ends as tight as they can be made. If none is exposed, the
// sums of its hidden cells that are not safe follow.
Searched examine_tabulation(const Source& source, const Groups& groups,
                            const std::vector<std::uint32_t>& attributes, std::uint64_t threshold,
                            Prover& prover, Budget& budget);

// The hidden cells, the cells of every cross-tabulation, smallest first, and the sums of hidden cells. It
// lists those that are not safe.
Searched search_tabulations(const Source& source, const Groups& groups, std::uint64_t threshold,
                            Prover& prover, Budget& budget);

}  // namespace fb
