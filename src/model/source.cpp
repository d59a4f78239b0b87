#include "model/source.h"

#include <algorithm>
#include <utility>

#include "model/fact_text.h"
#include "model/formula_text.h"
#include "model/spelling.h"
#include "model/value_match.h"

namespace fb {

using Kind = Attribute::Kind;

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
  SummaryPart part{summary, mined, summary->vocabulary.items};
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

std::uint32_t Source::merge_attribute(const Attribute& other, bool with_values) {
  const auto known = schema_.find(other.name);
  if (!known) return schema_.add(other);
  const std::string name = quoted_name(other.name);
  if (schema_[*known].categorical() != other.categorical())
    fail("{} has values in one source, and stands bare in another", name);
  if (!with_values) return *known;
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

void Source::refuse_twins(const Schema& from, std::uint32_t number) const {
  const Attribute& attribute = from[number];
  const std::optional<std::uint32_t> known = schema_.find(attribute.name);
  for (std::uint32_t value = 0; known && value < attribute.values.size(); ++value) {
    if (!schema_.find_value(*known, attribute.values[value]))
      refuse_twin(schema_, *known,
                  {attribute.name, attribute.values[value], 0, from.needs_quotes({number, value})});
  }
}

Formula Source::restate(const Schema& from, Atom atom, std::uint32_t number, bool by_admitting) {
  const Attribute& attribute = from[atom.attribute];
  if (!attribute.categorical()) return Formula(Atom{number, atom.value});
  const std::string& value = attribute.values[atom.value];
  if (const ValueGroup* group = find_group(attribute.name, value)) return group->formula(schema_);
  if (!by_admitting) return Formula(Atom{number, schema_.add_value(number, value)});
  return admit(
      {attribute.name, written_value(from, atom), 0, from.needs_quotes(atom) || form_of(value) == kTime});
}

void Source::add(const Source& more) {
  // Stated names are matched against a summary's, so that goes first.
  if (summaries_.empty() && releases_.empty() && !more.summaries_.empty()) {
    const Source stated = std::exchange(*this, more);
    add(stated);
    std::ranges::rotate(facts_, facts_.begin() + std::ssize(more.facts_));
    return;
  }
  std::vector<std::uint32_t> numbers;
  std::vector<bool> admitted;
  for (std::uint32_t number = 0; number < more.schema_.size(); ++number) {
    const Attribute& attribute = more.schema_[number];
    const bool stated = more.summaries_.empty();
    const bool summarized = !parts_with_column(attribute.name).empty();
    if (stated && !summarized) refuse_twins(more.schema_, number);
    admitted.push_back(stated && summarized && attribute.kind == Kind::open);
    numbers.push_back(merge_attribute(attribute, !admitted.back()));
    for (std::uint32_t value = 0; value < attribute.values.size() && !admitted.back(); ++value) {
      const auto merged = schema_.find_value(numbers.back(), attribute.values[value]);
      if (merged && more.schema_.needs_quotes({number, value}))
        schema_.mark_as_text({numbers.back(), *merged});
    }
  }
  for (Fact fact : more.facts_) {
    try {
      substitute(fact.quantity, [&](Atom atom) {
        return restate(more.schema_, atom, numbers[atom.attribute], admitted[atom.attribute]);
      });
    } catch (const InputError& error) {
      fail("{}: {}", place_text(fact.origin, true), error.what());
    }
    facts_.push_back(std::move(fact));
  }
  for (const Atom rest : more.rests_) {
    const std::uint32_t number = numbers[rest.attribute];
    rests_.push_back({number, schema_.add_value(number, more.schema_[rest.attribute].values[rest.value])});
  }
  for (const SummaryPart& part : more.summaries_) add_summary(part.summary, part.mined);
  releases_.append_range(more.releases_);
  if (more.unit_ == Unit::count) unit_ = Unit::count;
  refuse_doubtful_names();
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

bool Source::is_rare(Atom atom) const {
  const Attribute& attribute = schema_[atom.attribute];
  return !is_listed(atom) && std::ranges::any_of(summaries_, [&](const SummaryPart& part) {
    return part.saw(attribute) && part.is_rare(attribute, atom.value);
  });
}

std::optional<Rational> Source::total() const {
  if (!summaries_.empty()) return summaries_[0].summary->rows();
  const auto stated =
      std::ranges::find_if(facts_, [](const Fact& fact) { return states_total(fact) && fact.range.exact(); });
  return stated == facts_.end() ? std::nullopt : stated->range.lower;
}

}  // namespace fb
