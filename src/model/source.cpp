#include "model/source.h"

#include <algorithm>
#include <utility>

namespace fb {
namespace {

using Kind = Attribute::Kind;

// Whether the summary mined this column's values as they stood, so that it may have left some out.
bool has_unlisted_values(const SummaryPart& part, std::string_view column) {
  const Vocabulary& vocabulary = part.summary->vocabulary;
  const auto attribute = vocabulary.schema.find(column);
  return attribute && vocabulary.schema[*attribute].kind == Kind::open &&
         !std::ranges::contains(vocabulary.binned, *attribute);
}

}  // namespace

bool SummaryPart::saw(const Attribute& attribute) const {
  const bool any_item = summary->vocabulary.baskets && summary->omits == freqbound::Omits::nothing;
  return any_item ? !attribute.categorical() : summary->vocabulary.schema.find(attribute.name).has_value();
}

std::optional<Item> SummaryPart::item_of(Atom atom) const {
  const auto items = items_of.find(atom.attribute);
  if (items == items_of.end() || atom.value >= items->second.size()) return std::nullopt;
  return items->second[atom.value];
}

Source::Source(Facts facts)
    : schema_(std::move(facts.schema)),
      facts_(std::move(facts.facts)),
      unit_(std::ranges::any_of(facts_, states_count) ? Unit::count : Unit::share) {
  if (!facts.release) return;
  releases_.push_back(std::move(facts.release));
  unit_ = Unit::count;
}

Source::Source(const std::shared_ptr<const Summary>& summary, bool mined)
    : schema_(summary->vocabulary.schema) {
  add_summary(summary, mined);
}

void Source::add_summary(const std::shared_ptr<const Summary>& summary, bool mined) {
  SummaryPart part{summary, mined, summary->vocabulary.items, {}};
  const Schema& own = summary->vocabulary.schema;
  for (Item item = 0; item < part.atoms.size(); ++item) {
    Atom& atom = part.atoms[item];
    const Attribute& attribute = own[atom.attribute];
    atom.attribute = schema_.find(attribute.name).value_or(0);
    if (attribute.categorical()) atom.value = schema_.add_value(atom.attribute, attribute.values[atom.value]);
    std::vector<std::optional<Item>>& items = part.items_of[atom.attribute];
    if (atom.value >= items.size()) items.resize(atom.value + 1);
    items[atom.value] = item;
  }
  summaries_.push_back(std::move(part));
  unit_ = Unit::count;
}

std::uint32_t Source::merge_attribute(const Attribute& other) {
  const auto known = schema_.find(other.name);
  if (!known) return schema_.add(other);
  const std::string name = quoted_name(other.name);
  if (schema_[*known].categorical() != other.categorical())
    fail("{} has values in one source, and stands bare in another", name);
  const auto outside = [&](const std::string& value) {
    fail("one source lists all the values of {}, and another names one more: {}", name, quoted_name(value));
  };
  for (const std::string& value : other.values) {
    if (other.kind == Kind::open && find_group(other.name, value) != nullptr) continue;
    if (schema_[*known].kind == Kind::closed && !schema_.find_value(*known, value)) outside(value);
    schema_.add_value(*known, value);
  }
  if (other.kind != Kind::closed) return *known;
  for (const std::string& value : schema_[*known].values) {
    if (schema_[*known].values.size() > other.values.size() && !std::ranges::contains(other.values, value))
      outside(value);
  }
  schema_.set_kind(*known, Kind::closed);
  return *known;
}

void Source::add(const Source& more) {
  std::vector<std::uint32_t> numbers;
  for (const Attribute& attribute : more.schema_.attributes()) numbers.push_back(merge_attribute(attribute));
  for (Fact fact : more.facts_) {
    substitute(fact.quantity, [&](Atom atom) {
      const Attribute& attribute = more.schema_[atom.attribute];
      const std::uint32_t number = numbers[atom.attribute];
      if (!attribute.categorical()) return Formula(Atom{number, atom.value});
      const std::string& value = attribute.values[atom.value];
      const ValueGroup* group = find_group(attribute.name, value);
      return group != nullptr ? group->formula(schema_)
                              : Formula(Atom{number, schema_.add_value(number, value)});
    });
    facts_.push_back(std::move(fact));
  }
  for (const SummaryPart& part : more.summaries_) add_summary(part.summary, part.mined);
  releases_.append_range(more.releases_);
  if (more.unit_ == Unit::count) unit_ = Unit::count;
}

Source Source::without(const PrintedTable& table) const {
  Source rest = *this;
  std::erase_if(rest.facts_, [&](const Fact& fact) { return fact.origin.table == &table; });
  return rest;
}

const ValueGroup* Source::find_group(std::string_view attribute, std::string_view label) const {
  for (const auto& release : releases_) {
    if (const ValueGroup* group = release->find_group(attribute, label)) return group;
  }
  return nullptr;
}

Formula Source::admit(const Name& name) {
  if (const auto atom = find_atom(schema_, name)) return Formula(*atom);
  if (const ValueGroup* group = name.value ? find_group(name.attribute, *name.value) : nullptr)
    return group->formula(schema_);
  const auto attribute = schema_.find(name.attribute);
  for (const SummaryPart& part : summaries_) {
    if (!name.value && part.summary->vocabulary.baskets) return Formula(Atom{schema_.add({name.attribute})});
    if (name.value && attribute && schema_[*attribute].kind == Kind::open &&
        has_unlisted_values(part, name.attribute)) {
      return Formula(Atom{*attribute, schema_.add_value(*attribute, *name.value)});
    }
  }
  fail("{}", unknown_name_message(schema_, name));
}

bool Source::is_rare(Atom atom) const {
  return std::ranges::any_of(summaries_,
                             [&](const SummaryPart& part) { return part.saw(schema_[atom.attribute]); }) &&
         std::ranges::none_of(summaries_,
                              [&](const SummaryPart& part) { return part.item_of(atom).has_value(); });
}

std::optional<Rational> Source::total() const {
  if (!summaries_.empty()) return summaries_[0].summary->rows();
  const auto stated =
      std::ranges::find_if(facts_, [](const Fact& fact) { return states_total(fact) && fact.range.exact(); });
  return stated == facts_.end() ? std::nullopt : stated->range.lower;
}

}  // namespace fb
