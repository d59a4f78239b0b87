#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/source.h"

namespace fb {

struct SummaryScope {
  // In rising order.
  std::vector<std::uint32_t> attributes;
  // The atoms that queries and other facts name, in rising order. The rare ones among them get a fact.
  std::vector<Atom> named{};
  // Of a column's frequent values, take only the named ones.
  bool only_named = false;
  bool use_threshold = true;
};

// Appends facts that say all that the summary does about the scope. False, with the facts unfinished, if
// that takes more than `most` of them.
bool add_summary_facts(const SummaryPart& part, const Schema& schema, const SummaryScope& scope,
                       std::size_t most, std::vector<Fact>& facts);

}  // namespace fb
