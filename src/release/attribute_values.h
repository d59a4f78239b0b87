#pragma once

#include <span>
#include <string>
#include <vector>

#include "release/labelled_table.h"

namespace fb {

// An attribute's labels in one table.
struct AxisUse {
  const LabelledTable* table;
  const LabelledTable::Axis* axis;
};

// The values of one attribute, fine enough that each label of each table is a set of them.
struct AttributeValues {
  using Set = std::vector<std::uint32_t>;

  std::string name;
  std::vector<std::string> values{};
  // By label, totals aside. In rising order.
  StringMap<Set> sets{};
  // The values that are bands, in their order, if the labels cut them differently.
  Set bands{};

  // All that the table's labels stand for.
  [[nodiscard]] Set covered_by(const LabelledTable::Axis& axis) const;
  // Sets Label::finest.
  void mark_finest(LabelledTable::Axis& axis) const;
};

AttributeValues reconcile_labels(const std::string& attribute, std::span<const AxisUse> uses,
                                 const ReleaseSpec& release);

}  // namespace fb
