#pragma once

#include <vector>

#include "bound/problem.h"

namespace fb {

// The parts of a problem that share no attribute. With an exact total, data sets for the parts can be laid
// side by side, so each part can be solved alone. Without one, the whole problem is one part.
class Components {
 public:
  // Part numbers, in rising order.
  using Selection = std::vector<std::size_t>;

  explicit Components(const Problem& problem);

  [[nodiscard]] std::size_t size() const { return parts_.size(); }
  // Those that the quantity has an attribute of.
  [[nodiscard]] Selection touched_by(const Quantity& quantity) const;
  [[nodiscard]] Problem problem_of(const Selection& selection) const;

 private:
  const Problem& problem_;
  // Constraints on no attribute, such as the total, which belong to every part.
  std::vector<const Constraint*> common_;
  std::vector<std::vector<const Constraint*>> parts_;
  ankerl::unordered_dense::map<std::uint32_t, std::size_t> part_of_;
};

}  // namespace fb
