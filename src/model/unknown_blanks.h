#pragma once

#include <optional>

#include "base/run.h"
#include "model/dataset.h"
#include "model/formula.h"

namespace fb {

struct ValueRange {
  Rational lower;
  Rational upper;
};

// The least and the greatest value of a quantity over all ways to fill the blanks. A blank may be any value
// that its column names, or another one if the column names fewer than two. A rate ranges over the fillings
// where its condition holds somewhere; if there are none, there is no range.
std::optional<ValueRange> range_over_blanks(const Dataset& data, const Quantity& quantity, const Run& run);

}  // namespace fb
