#include "model/release.h"

#include <utility>

#include "base/errors.h"

namespace fb {

Formula ValueGroup::formula(const Schema& schema) const {
  const std::uint32_t number = schema.find(attribute).value_or(0);
  std::vector<std::uint32_t> numbers;
  numbers.reserve(values.size());
  for (const std::string& value : values) numbers.push_back(schema.find_value(number, value).value_or(0));
  return one_of(number, numbers);
}

void Release::refuse_doubts() const {
  if (!doubts.empty()) fail("{}", doubts[0]);
}

void Release::add_group(ValueGroup group) {
  group_numbers_[group.attribute].emplace(group.label, groups.size());
  groups.push_back(std::move(group));
}

const ValueGroup* Release::find_group(std::string_view attribute, std::string_view label) const {
  const auto labels = group_numbers_.find(attribute);
  if (labels == group_numbers_.end()) return nullptr;
  const auto number = labels->second.find(label);
  return number == labels->second.end() ? nullptr : &groups[number->second];
}

Formula one_of(std::uint32_t attribute, std::span<const std::uint32_t> values) {
  std::vector<Formula::Node> nodes;
  nodes.reserve(values.size() + 1);
  for (const std::uint32_t value : values) nodes.push_back({Formula::Op::atom, attribute, value});
  if (values.size() != 1) nodes.push_back({Formula::Op::any, static_cast<std::uint32_t>(values.size())});
  return Formula(std::move(nodes));
}

}  // namespace fb
