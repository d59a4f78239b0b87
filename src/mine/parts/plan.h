// Chooses what the next pass counts. Of the next level, that is the candidates which the rules leave open.
// Then, while that is cheaper than another pass, it adds the candidates that would follow if all of those
// were kept (as Lin, Lee and Hsueh's "dynamic passes combined-counting", 2012). The true candidates are
// always among them, so no level is ever counted twice.
#pragma once

#include <cstddef>

#include "mine/levels/lattice.h"
#include "mine/parts/parted_rows.h"

namespace fb {

struct Plan {
  Question question;
  // Its answer settles every set up to this size.
  std::size_t reach = 0;
};

// `lattice` has the non-derivable sets of at least size 1, and is left as it was.
Plan plan_pass(Lattice& lattice, const Ranking& ranking, const PartedRows::Extent& extent,
               std::size_t max_size, const Run& run);

}  // namespace fb
