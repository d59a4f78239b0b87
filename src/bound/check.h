#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bound/scope.h"
#include "bound/solve.h"
#include "freqbound/types/bound_options.h"
#include "model/proof.h"

namespace fb {

// A fact of a conflict, and what it could be instead.
struct Repair {
  Fact fact;
  // Whether the other facts fit without it.
  Consistency rest = Consistency::undecided;
  // If they do: the values that they leave it, in the fact's own unit. Unless `tight`, maybe more than those.
  std::optional<Range> range{};
  bool share = false;
  bool tight = false;
};

struct Conflict {
  std::vector<Repair> facts;
  bool minimal = false;
  bool with_files = false;
  std::string argument;
  bool fits_when_rounded = false;
  bool fits_when_fractional = false;
  std::optional<Proof::Claim> claim;
};

// Thrown where a bound was asked of facts that conflict.
struct Inconsistent : std::exception {
  explicit Inconsistent(Conflict found) : conflict(std::move(found)) {}
  Conflict conflict;
};

struct Checked {
  Consistency consistency = Consistency::undecided;
  std::optional<Population> witness{};
  std::optional<Conflict> conflict{};
};

Setting setting_for(const Source& source, bool fractional);

// Unless `thorough`, a summary is checked only on the attributes that stated facts mention.
Checked check_source(const Scoper& scoper, const freqbound::CheckOptions& options, bool thorough,
                     const Run& run);

// Narrows facts that are known not to fit down to a conflict, and works out its repairs. `whole` is their
// problem, and `known` says why nothing fits it, or is empty.
Conflict find_conflict(const Problem& whole, const FactList& facts, const Argument& known, const Run& run);

}  // namespace fb
