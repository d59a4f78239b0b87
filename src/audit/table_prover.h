#pragma once

#include <memory>

#include "audit/prover.h"

namespace fb {

// Lists the cells of the full cross-tabulation once, reduces the facts on them, and splits what is left into
// blocks. Null if the source has too many cells for that.
std::unique_ptr<Prover> make_table_prover(const Source& source, Budget& budget);

}  // namespace fb
