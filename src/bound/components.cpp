#include "bound/components.h"

#include <algorithm>
#include <optional>

#include "base/sort_distinct.h"
#include "bound/scope.h"

namespace fb {

Components::Components(const Problem& problem) : problem_(problem) {
  if (!problem.has_exact_total()) {
    parts_.push_back(problem.constraints());
    return;
  }
  // Union-find over the attributes, numbered as they are met.
  std::vector<std::size_t> leader;
  const auto find = [&](std::size_t k) {
    while (leader[k] != k) k = leader[k] = leader[leader[k]];
    return k;
  };
  std::vector<std::optional<std::size_t>> anchors;
  for (const Constraint* constraint : problem.constraints()) {
    std::optional<std::size_t>& anchor = anchors.emplace_back();
    for (const Term& term : constraint->form) {
      term.formula.for_each_atom([&](Atom atom) {
        const auto [place, added] = part_of_.try_emplace(atom.attribute, leader.size());
        if (added) leader.push_back(leader.size());
        const std::size_t own = find(place->second);
        leader[own] = anchor ? find(*anchor) : own;
        anchor = own;
      });
    }
  }
  ankerl::unordered_dense::map<std::size_t, std::size_t> numbers;
  for (std::size_t k = 0; k < anchors.size(); ++k) {
    const std::optional<std::size_t> anchor = anchors[k];
    if (!anchor) {
      common_.push_back(problem.constraints()[k]);
      continue;
    }
    const std::size_t part = numbers.try_emplace(find(*anchor), numbers.size()).first->second;
    parts_.resize(numbers.size());
    parts_[part].push_back(problem.constraints()[k]);
  }
  for (auto& [attribute, number] : part_of_) number = numbers[find(number)];
  if (parts_.empty()) parts_.emplace_back();
}

Components::Selection Components::touched_by(const Quantity& quantity) const {
  if (!problem_.has_exact_total()) return {0};
  Selection selection;
  for (const std::uint32_t attribute : attributes_of(quantity)) {
    if (const auto place = part_of_.find(attribute); place != part_of_.end())
      selection.push_back(place->second);
  }
  sort_distinct(selection);
  return selection;
}

Problem Components::problem_of(const Selection& selection) const {
  std::vector<const Constraint*> constraints = common_;
  for (const std::size_t part : selection) constraints.append_range(parts_[part]);
  return problem_.part(std::move(constraints));
}

}  // namespace fb
