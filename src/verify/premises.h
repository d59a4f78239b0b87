#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/source.h"

namespace fb {

// What a source states, looked up by quantity. It draws no conclusions, except that it reads a share as a
// count of the total, rounds to whole rows, and works out a summary's tables.
class Premises {
 public:
  explicit Premises(const Source& source);

  // The ranges that the source gives the quantity: as a share of all rows if `share`, else in its own unit.
  [[nodiscard]] std::vector<Range> stated(const Quantity& quantity, bool share, bool whole_rows) const;

 private:
  const Source& source_;
  std::multimap<std::string, const Fact*> facts_;
  // The conditions of rates, which in whole rows are not empty.
  std::set<std::string> conditions_;
  std::vector<Rational> totals_;
};

}  // namespace fb
