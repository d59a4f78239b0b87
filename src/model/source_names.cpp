// What a name means in a source, and whether its absence from a summary shows it to be rare.
#include <algorithm>

#include "model/bin_labels.h"
#include "model/formula_text.h"
#include "model/source.h"
#include "model/spelling.h"
#include "model/value_match.h"

namespace fb {
namespace {

using Kind = Attribute::Kind;

void refuse_doubtful(SummaryPart& part, const Name& name) {
  if (const std::optional<std::string> doubt = part.absence.doubt(name)) throw InputError(*doubt);
}

}  // namespace

std::vector<SummaryPart*> Source::parts_with_column(std::string_view column) {
  std::vector<SummaryPart*> parts;
  for (SummaryPart& part : summaries_) {
    const Vocabulary& vocabulary = part.summary->vocabulary;
    if (!vocabulary.baskets && vocabulary.schema.find(column)) parts.push_back(&part);
  }
  return parts;
}

bool Source::is_listed(Atom atom) const {
  return std::ranges::any_of(summaries_,
                             [&](const SummaryPart& part) { return part.item_of(atom).has_value(); });
}

Formula Source::admit(const Name& name) {
  if (const auto atom = find_plain_atom(schema_, name)) return Formula(*atom);
  if (const ValueGroup* group = name.value ? find_group(name.attribute, *name.value) : nullptr)
    return group->formula(schema_);
  const auto attribute = schema_.find(name.attribute);
  if (!attribute) return admit_attribute(name);
  const std::vector<SummaryPart*> parts = parts_with_column(name.attribute);
  if (!name.value || (parts.empty() && !schema_[*attribute].categorical()))
    refuse_wrong_kind(schema_[*attribute]);
  if (!schema_[*attribute].categorical()) return admit_truth(*attribute, name, *parts[0]);
  if (!parts.empty()) return admit_value(*attribute, name, parts);
  const std::vector<std::uint32_t> values = matching_values(schema_, *attribute, name);
  if (values.empty()) fail("{}", unknown_name_message(schema_, name));
  return one_of(*attribute, values);
}

Formula Source::admit_attribute(const Name& name) {
  std::optional<std::string> problem;
  bool rare = false;
  for (SummaryPart& part : summaries_) {
    const std::optional<std::string> doubt = part.absence.doubt(name);
    const bool baskets = part.summary->vocabulary.baskets;
    if (doubt && baskets) throw InputError(*doubt);
    if (doubt && !problem) problem = doubt;
    if (!doubt && !baskets) part.exceptions.emplace(name.attribute);
    rare = rare || !doubt;
  }
  if (!rare) throw InputError(problem.value_or(unknown_name_message(schema_, name)));
  return Formula(Atom{schema_.add({name.attribute})});
}

Formula Source::admit_truth(std::uint32_t attribute, const Name& name, const SummaryPart& part) {
  Formula yes(Atom{attribute});
  if (!name.missing() && asked_truth(name)) return yes;
  const Omissions::Column* column = part.omissions_of(name.attribute);
  if (column == nullptr || (column->forms & kBlankCell) != 0) {
    fail("{0} {1} missing answers, which the summary does not tell from no; !{0} counts both",
         quoted_name(name.attribute), column == nullptr ? "may have" : "has");
  }
  return name.missing() ? !Formula() : !yes;
}

Formula Source::admit_value(std::uint32_t attribute, Name name, std::span<SummaryPart* const> parts) {
  const bool open = schema_[attribute].kind == Kind::open;
  const std::string text = name.value.value_or("");
  if (name.missing()) return open ? Formula(Atom{attribute, schema_.add_value(attribute, "")}) : !Formula();
  const Vocabulary& first = parts[0]->summary->vocabulary;
  const std::uint32_t own = first.schema.find(name.attribute).value_or(0);
  if (const auto bin = first.is_binned(own) ? find_bin(first, own, text) : std::nullopt)
    return Formula(Atom{attribute, schema_.add_value(attribute, first.schema[own].values[*bin])});

  const bool date = form_of(text) == kDate;
  const bool times = date && (parts[0]->absence.forms(own) & kTime) != 0;
  // Among dates alone, quotes make no difference.
  if ((date && !times) || is_rest(text)) name.quoted = false;
  const std::optional<std::string> key = wanted_key(name);
  std::vector<std::uint32_t> values;
  if (!is_rest(text)) values = matching_values(schema_, attribute, name);
  if (key && open) std::erase_if(values, [&](std::uint32_t value) { return !is_listed({attribute, value}); });
  const bool pooled = key && std::ranges::any_of(parts, [&](const SummaryPart* part) {
                        return part->pool_of(name.attribute, *key).has_value();
                      });
  const auto is_silent = [](const SummaryPart* part) { return !part->summary->vocabulary.omissions; };
  if (key && times && std::ranges::any_of(parts, is_silent)) {
    fail("{} may hold times, and the summary does not record their days; make it again from the data",
         quoted_name(name.attribute));
  }
  if (!values.empty() && !pooled) return one_of(attribute, values);

  if (pooled && parts.size() > 1) {
    fail("{}={} stands for several values, which the summaries do not list alike; ask one summary at a time",
         quoted_name(name.attribute), *key);
  }
  if (!pooled) {
    for (SummaryPart* part : parts) refuse_doubtful(*part, name);
  }
  if (!open) fail("{}", unknown_name_message(schema_, name));
  values.push_back(schema_.add_value(attribute, key ? *key + std::string(kRestMark) : text));
  const Atom added{attribute, values.back()};
  if (!key && value_key(text)) schema_.mark_as_text(added);
  if (key && !std::ranges::contains(rests_, added)) rests_.push_back(added);
  return one_of(attribute, values);
}

void Source::refuse_overlap(std::span<const Quantity* const> quantities) const {
  const auto is_named = [&](Atom wanted) {
    bool named = false;
    const auto look = [&](Atom atom) { named = named || atom == wanted; };
    for (const Quantity* quantity : quantities) quantity->for_each_atom(look);
    for (const Fact& fact : facts_) fact.quantity.for_each_atom(look);
    return named;
  };
  for (const Atom rest : rests_) {
    if (!schema_.needs_quotes(rest) || !is_named(rest)) continue;
    const Attribute& attribute = schema_[rest.attribute];
    const std::string key = value_key(attribute.values[rest.value]).value_or("");
    for (const std::uint32_t value : schema_.values_with_key(rest.attribute, key)) {
      const Atom other{rest.attribute, value};
      if (other == rest || is_listed(other) || !is_named(other)) continue;
      fail("the summary cannot tell which rows of {}={} have {}, so the two cannot be used together",
           quoted_name(attribute.name), key, atom_text(schema_, other));
    }
  }
}

void Source::refuse_doubtful_values(SummaryPart& part, std::uint32_t number) {
  const Attribute& attribute = schema_[number];
  const Schema& own = part.summary->vocabulary.schema;
  const std::optional<std::uint32_t> column = own.find(attribute.name);
  if (!column) return;
  const Omissions::Column* omitted = part.omissions_of(attribute.name);
  if (attribute.kind == Kind::closed && omitted != nullptr && !omitted->pools.empty()) {
    const std::string& key = omitted->pools.begin()->first;
    fail("one source lists all the values of {}, and the summary has {}", quoted_name(attribute.name),
         key.empty() ? "missing answers too" : "other spellings or times of " + key);
  }
  const bool alone = parts_with_column(attribute.name).size() == 1;
  for (std::uint32_t value = 0; value < attribute.values.size(); ++value) {
    const std::string& text = attribute.values[value];
    if (find_group(attribute.name, text) != nullptr && part.item_of({number, value})) {
      fail("{} is one value in the summary, and stands for others in the release",
           atom_text(schema_, {number, value}));
    }
    if (text.empty() || (is_rest(text) && alone) || own.find_value(*column, text)) continue;
    refuse_doubtful(part, {attribute.name, written_value(schema_, {number, value}), 0, true});
  }
}

void Source::refuse_doubtful_names() {
  try {
    for (SummaryPart& part : summaries_) {
      const Vocabulary& own = part.summary->vocabulary;
      for (std::uint32_t number = 0; number < schema_.size(); ++number) {
        const Attribute& attribute = schema_[number];
        if (attribute.categorical()) refuse_doubtful_values(part, number);
        if (attribute.categorical() || !own.baskets || own.schema.find(attribute.name)) continue;
        if (parts_with_column(attribute.name).empty()) {
          refuse_doubtful(part, {attribute.name});
        } else {
          part.exceptions.emplace(attribute.name);
        }
      }
    }
  } catch (const InputError& error) {
    fail("the sources do not name things alike: {}", error.what());
  }
  refuse_overlap({});
}

}  // namespace fb
