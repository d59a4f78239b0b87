#include "release/assumptions.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "io/escape.h"
#include "model/fact_text.h"

namespace fb {
namespace {

constexpr std::size_t kMostValuesNamed = 12;

std::string some_of(const AttributeValues& attribute, const AttributeValues::Set& set) {
  std::vector<std::string_view> names;
  for (std::size_t k = 0; k < std::min(set.size(), kMostValuesNamed); ++k)
    names.emplace_back(attribute.values[set[k]]);
  return fmt::format(
      "{}{}", fmt::join(names, ", "),
      set.size() > kMostValuesNamed ? fmt::format(" and {} more", set.size() - kMostValuesNamed) : "");
}

std::string counts_text(const Range& range) {
  return !range.upper && range.lower == 0 ? "any count" : range_text(range, false);
}

}  // namespace

void state_assumptions(const AttributeValues& attribute, std::span<const AxisUse> uses,
                       std::vector<std::string>& sentences) {
  const auto lacking = [&](const AttributeValues::Set& covered) {
    AttributeValues::Set rest;
    for (std::uint32_t value = 0; value < attribute.values.size(); ++value) {
      if (!std::ranges::binary_search(covered, value)) rest.push_back(value);
    }
    return rest;
  };
  sentences.push_back(fmt::format("{} takes exactly one of the values in the tables: {}", attribute.name,
                                  some_of(attribute, lacking({}))));
  std::size_t groups = 0;
  for (const auto& [label, set] : attribute.sets) {
    if ((set.size() > 1 || attribute.values[set[0]] != label) && ++groups <= kMostValuesNamed)
      sentences.push_back(
          fmt::format("{} {} is {}", attribute.name, excerpt(label), some_of(attribute, set)));
  }
  if (groups > kMostValuesNamed)
    sentences.push_back(fmt::format("{} has {} more labels that are made of others", attribute.name,
                                    groups - kMostValuesNamed));
  for (const AxisUse& use : uses) {
    const AttributeValues::Set rest = lacking(attribute.covered_by(*use.axis));
    if (!rest.empty() && use.axis->has_total() && !use.table->spec->totals_are_sums) {
      sentences.push_back(fmt::format("{}: the total over {} includes what the table does not list: {}",
                                      use.table->printed.name, attribute.name, some_of(attribute, rest)));
    }
  }
}

void state_assumptions(const LabelledTable& table, std::size_t unlisted,
                       std::vector<std::string>& sentences) {
  const TableSpec& spec = *table.spec;
  std::vector<std::string> parts;
  const auto state_rounding = [&](std::string_view what, const RoundingRule& rounding) {
    parts.push_back(rounding.rule.empty() ? fmt::format("{} are exact", what)
                                          : fmt::format("{} are within {} of the true count ({})", what,
                                                        rounding.slack, rounding.rule));
  };
  state_rounding("figures", spec.rounding);
  if (spec.total_rounding) state_rounding("totals", *spec.total_rounding);
  for (const LabelledTable::StatedTotal& total : table.stated_totals)
    parts.push_back(fmt::format("the figures of {} add up to {}",
                                excerpt(table.axes[total.axis].labels[total.label].text), total.count));
  if (!table.layout.unselected_rows.empty()) {
    std::string wanted;
    for (const auto& [header, value] : spec.select)
      wanted += fmt::format("{}{} is {}", wanted.empty() ? "" : " and ", excerpt(header), excerpt(value));
    parts.push_back(fmt::format("only the rows where {} are read, and {} set aside", wanted,
                                counted(table.layout.unselected_rows.size(), "other is", "others are")));
  }
  if (!spec.where.empty()) parts.push_back("it covers only " + spec.where);
  for (const auto& [marker, range] : spec.markers)
    parts.push_back(fmt::format("{} means {}", marker.empty() ? "a blank" : excerpt(marker),
                                range ? counts_text(*range) : "the figure shown"));
  if (spec.totals_are_sums) parts.emplace_back("totals only add up what is shown");
  if (spec.percent_of == "ignore") parts.emplace_back("percentages are left out");
  if (table.percent_decimals) {
    parts.push_back(fmt::format("percentages are {}, rounded to {}",
                                spec.percent_within.empty()
                                    ? "of the " + spec.percent_of
                                    : fmt::format("within {}", fmt::join(spec.percent_within, " and ")),
                                counted(*table.percent_decimals, "decimal")));
  }
  for (const std::string& label : spec.percent_without.value_or(std::vector<std::string>()))
    parts.push_back("their base leaves out " + excerpt(label));
  if (unlisted > 0)
    parts.push_back(fmt::format("{} with no row: {}", counted(unlisted, "combination"),
                                counts_text(spec.missing.value_or(Range{0}))));
  sentences.push_back(fmt::format("{}: {}", table.printed.name, fmt::join(parts, "; ")));
}

}  // namespace fb
