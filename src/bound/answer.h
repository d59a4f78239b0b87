#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/run.h"
#include "freqbound/types/bound_options.h"
#include "model/cells.h"
#include "model/proof.h"
#include "model/source.h"

namespace fb {

using freqbound::BoundOptions;
using freqbound::Reason;

struct AnswerEnd {
  std::optional<Rational> bound{};
  // By a data set that fits all the source's facts.
  std::optional<Rational> reached{};
  Reason reason = Reason::limit;
  // Where the reason is `scope`, it fits only the facts in scope.
  std::optional<Population> witness{};
  std::string explanation{};
  // Nothing, although a proof was asked for, if the reasoning is not of a kind that a proof can hold.
  std::optional<Proof::Claim> claim{};
};

struct Answer {
  AnswerEnd lower{};
  AnswerEnd upper{};
  bool condition_may_be_empty = false;
  // It may be a little outside the ends.
  std::optional<double> estimate{};
};

// Sound wherever the run is stopped. Throws Inconsistent if the facts are found to conflict.
std::vector<Answer> answer_queries(const Source& source, std::span<const Quantity> queries,
                                   const BoundOptions& options, const Run& run);

}  // namespace fb
