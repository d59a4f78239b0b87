#pragma once

#include <optional>

#include "bound/wide/sat_search.h"

namespace fb {

// Formulae that each fail in so few rows that some row must meet them all, although no allowed row can. Most
// conflicts among hard clauses are of this kind, and it takes no linear program to find them. The step holds
// in the rows that are not forbidden.
std::optional<ArgumentStep> find_likely_clash(const Problem& problem, const Circuit& circuit, SatSearch& sat,
                                              Budget& budget);

}  // namespace fb
