#include "audit/box.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "base/sort_distinct.h"

namespace fb {
namespace {

void intersect(Box& box, Box other) {
  for (Side& side : other) {
    const auto place = std::ranges::lower_bound(box, side.attribute, {}, &Side::attribute);
    if (place == box.end() || place->attribute != side.attribute) {
      box.insert(place, std::move(side));
    } else {
      std::erase_if(place->values,
                    [&](std::uint32_t value) { return !std::ranges::binary_search(side.values, value); });
    }
  }
}

// The one side that has the values of all the operands, if they are all on one attribute.
std::optional<Side> united(std::span<const Box> operands) {
  if (operands.empty() || operands[0].empty()) return std::nullopt;
  Side side{operands[0][0].attribute, {}};
  for (const Box& operand : operands) {
    if (operand.size() != 1 || operand[0].attribute != side.attribute) return std::nullopt;
    std::ranges::copy(operand[0].values, std::back_inserter(side.values));
  }
  sort_distinct(side.values);
  return side;
}

Side complement(const Side& side, const Schema& schema) {
  Side rest{side.attribute, {}};
  for (std::uint32_t value = 0; value < schema[side.attribute].domain_size(); ++value) {
    if (!std::ranges::binary_search(side.values, value)) rest.values.push_back(value);
  }
  return rest;
}

}  // namespace

std::optional<Box> box_of(const Formula& formula, const Schema& schema) {
  std::vector<Box> stack;
  for (const Formula::Node& node : formula.nodes()) {
    const std::span<Box> operands = std::span(stack).last(node.operands());
    Box box;
    if (node.op == Op::atom) {
      box.push_back({node.atom().attribute, {node.atom().value}});
    } else if (node.op == Op::all) {
      for (Box& operand : operands) intersect(box, std::move(operand));
    } else {
      std::optional<Side> side =
          node.op == Op::any || node.op == Op::negation ? united(operands) : std::nullopt;
      if (!side) return std::nullopt;
      box.push_back(node.op == Op::any ? std::move(*side) : complement(*side, schema));
    }
    stack.resize(stack.size() - operands.size());
    stack.push_back(std::move(box));
  }
  std::erase_if(stack.back(),
                [&](const Side& side) { return side.values.size() == schema[side.attribute].domain_size(); });
  return std::move(stack.back());
}

}  // namespace fb
