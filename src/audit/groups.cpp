#include "audit/groups.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "model/formula_text.h"

namespace fb {

using Kind = ValueLabel::Kind;

Group Group::with(Choice choice) const {
  Group narrower = *this;
  narrower.choices.insert(std::ranges::upper_bound(narrower.choices, choice), choice);
  return narrower;
}

Groups::Groups(const Source& source, std::uint64_t threshold)
    : schema_(source.schema()), labels_(schema_.size()) {
  for (std::uint32_t number = 0; number < schema_.size(); ++number) {
    const Attribute& attribute = schema_[number];
    const std::vector<std::string> names =
        attribute.categorical() ? attribute.values : std::vector<std::string>{"false", "true"};
    for (std::uint32_t value = 0; value < attribute.domain_size(); ++value) {
      labels_[number].push_back(value < names.size() ? ValueLabel{Kind::value, names[value], {value}}
                                                     : ValueLabel{Kind::unnamed, "(any other)", {value}});
    }
  }
  for (const auto& release : source.releases()) {
    for (const ValueGroup& group : release->groups) {
      ValueLabel label{group.printed ? Kind::printed : Kind::difference, group.label, {}};
      group.formula(schema_).for_each_atom([&](Atom atom) { label.values.push_back(atom.value); });
      std::ranges::sort(label.values);
      const std::uint32_t attribute = schema_.find(group.attribute).value_or(0);
      const Choice choice{attribute, label_number(attribute, std::move(label))};
      if (!narrows(choice) && std::ranges::count(covering_, choice) == 0) covering_.push_back(choice);
    }
  }
  for (const Fact& fact : source.facts()) {
    const Origin& origin = fact.origin;
    if (origin.table == nullptr || fact.share || fact.quantity.linear) continue;
    const bool hidden = origin.cell == PrintedTable::kNoCell ? !fact.range.exact() && fact.range.upper
                                                             : origin.table->cells[origin.cell].hidden;
    if (!hidden && !origin.table->partial) continue;
    Marking& marking = singled_out_[group_of(fact.quantity.terms[0].formula)];
    marking.hidden = marking.hidden || hidden;
    marking.says_small = marking.says_small || (hidden && fact.range.lower >= 1 && fact.range.upper &&
                                                *fact.range.upper < threshold);
  }
}

std::string Groups::spelt_out(const Side& side) const {
  std::string text;
  for (const std::uint32_t value : side.values)
    text += (text.empty() ? "" : " or ") + labels_[side.attribute][value].text;
  return text;
}

std::uint32_t Groups::label_number(std::uint32_t attribute, ValueLabel label) {
  if (label.values.size() == 1) return label.values[0];
  std::vector<ValueLabel>& labels = labels_[attribute];
  const auto [entry, added] =
      numbers_.try_emplace({attribute, label.values}, static_cast<std::uint32_t>(labels.size()));
  if (!added) return entry->second;
  if (label.text.empty()) {
    label.text = spelt_out({attribute, label.values});
    label.spelt_out = true;
  }
  labels.push_back(std::move(label));
  return entry->second;
}

Group Groups::group_of(const Formula& formula) {
  std::optional<Box> box = box_of(formula, schema_);
  if (!box || std::ranges::any_of(*box, [](const Side& side) { return side.values.empty(); }))
    return {{}, formula};
  Group group;
  for (Side& side : *box)
    group.choices.push_back(
        {side.attribute, label_number(side.attribute, {Kind::difference, "", std::move(side.values)})});
  return group;
}

bool Groups::narrows(Choice choice) const {
  return label(choice).values.size() < schema_[choice.attribute].domain_size();
}

std::vector<std::uint32_t> Groups::telling_attributes() const {
  return std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(schema_.size())) |
         std::views::filter([&](std::uint32_t attribute) { return schema_[attribute].domain_size() > 1; }) |
         std::ranges::to<std::vector>();
}

Group Groups::plain(Group group) const {
  std::erase_if(group.choices, [&](Choice choice) { return !narrows(choice); });
  return group;
}

std::optional<Group> Groups::labelled(const Formula& formula) const {
  const std::optional<Box> box = box_of(formula, schema_);
  if (!box) return std::nullopt;
  Group group;
  for (const Side& side : *box) {
    const auto number = numbers_.find({side.attribute, side.values});
    if (side.values.size() != 1 && number == numbers_.end()) return std::nullopt;
    group.choices.push_back({side.attribute, side.values.size() == 1 ? side.values[0] : number->second});
  }
  return group;
}

Marking Groups::marking(const Group& named) const {
  const auto found = singled_out_.find(plain(named));
  return found == singled_out_.end() ? Marking{} : found->second;
}

Formula Groups::formula(const Group& group) const {
  std::vector<Formula> parts;
  if (!group.within.is_true()) parts.push_back(group.within);
  for (const Choice choice : group.choices) {
    const Attribute& attribute = schema_[choice.attribute];
    const ValueLabel& own = label(choice);
    if (!narrows(choice)) continue;
    // Only named values may be atoms.
    const bool negated =
        attribute.categorical() ? own.values.back() == attribute.values.size() : own.values[0] != Atom::kYes;
    std::vector<std::uint32_t> others;
    for (std::uint32_t value = 0; negated && value < attribute.domain_size(); ++value) {
      if (!std::ranges::binary_search(own.values, value)) others.push_back(value);
    }
    parts.push_back(negated ? !one_of(choice.attribute, others) : one_of(choice.attribute, own.values));
  }
  return Formula::combine(Formula::Op::all, parts);
}

freqbound::AttributeValue Groups::value_of(Choice choice) const {
  const Attribute& attribute = schema_[choice.attribute];
  return {attribute.name, label(choice).text, !attribute.categorical()};
}

void Groups::name(Group group, bool in_full, freqbound::Finding& finding) const {
  for (const Choice choice : covering_) {
    if (in_full && group.within.is_true() &&
        std::ranges::count(group.choices, choice.attribute, &Choice::attribute) == 0)
      group = group.with(choice);
  }
  std::vector<std::string> parts;
  if (!group.within.is_true()) {
    const std::string text = formula_text(schema_, group.within);
    const std::optional<Box> box = box_of(group.within, schema_);
    const Side* side = box && box->size() == 1 && !box->front().values.empty() ? &box->front() : nullptr;
    finding.cell.push_back(side == nullptr
                               ? freqbound::AttributeValue{"where", text}
                               : freqbound::AttributeValue{schema_[side->attribute].name, spelt_out(*side)});
    parts.push_back("(" + text + ")");
  }
  for (const Choice choice : group.choices) {
    const freqbound::AttributeValue& value = finding.cell.emplace_back(value_of(choice));
    const bool by_label = !value.yes_no && label(choice).kind != Kind::unnamed && !label(choice).spelt_out;
    const std::string text = by_label ? quoted_name(value.attribute) + "=" + quoted_name(value.value)
                                      : formula_text(schema_, formula({{choice}}));
    parts.push_back(label(choice).spelt_out ? "(" + text + ")" : text);
  }
  finding.query = parts.empty() ? "true" : fmt::format("{}", fmt::join(parts, " & "));
}

}  // namespace fb
