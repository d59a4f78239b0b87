#include "model/value_match.h"

#include <fmt/ranges.h>
#include <algorithm>

#include "base/text.h"
#include "model/bin_labels.h"
#include "model/formula_text.h"
#include "model/release.h"
#include "model/spelling.h"

namespace fb {

std::optional<Atom> find_plain_atom(const Schema& schema, const Name& name) {
  const auto attribute = schema.find(name.attribute);
  if (!attribute || schema[*attribute].categorical() != name.value.has_value()) return std::nullopt;
  if (!name.value) return Atom{*attribute};
  const auto value = schema.find_value(*attribute, *name.value);
  if (!value ||
      (schema.needs_quotes({*attribute, *value}) && (!name.quoted || form_of(*name.value) == kDate)))
    return std::nullopt;
  return Atom{*attribute, *value};
}

std::optional<std::string> wanted_key(const Name& name) {
  return name.value && !name.quoted ? value_key(*name.value) : std::nullopt;
}

std::vector<std::uint32_t> matching_values(const Schema& schema, std::uint32_t attribute, const Name& name) {
  if (const std::optional<std::string> key = wanted_key(name)) return schema.values_with_key(attribute, *key);
  const std::string text = name.value.value_or("");
  std::optional<std::uint32_t> value = schema.find_value(attribute, text);
  if (value && written_value(schema, {attribute, *value}) != text) throw InputError(day_or_midnight(name));
  if (!value && text.ends_with(kMidnight) && form_of(text) == kTime)
    value = schema.find_value(attribute, std::string_view(text).substr(0, text.size() - kMidnight.size()));
  return value ? std::vector{*value} : std::vector<std::uint32_t>();
}

void refuse_twin(const Schema& schema, std::uint32_t attribute, const Name& name) {
  const std::string text = name.value.value_or("");
  const std::optional<std::string> key = value_key(text);
  if (!key) return;
  const ValueForm form = form_of(text);
  for (const std::uint32_t other : schema.values_with_key(attribute, *key)) {
    const bool apart = form == kTime
                           ? form_of(schema[attribute].values[other]) == kTime
                           : form == kNumber && name.quoted && schema.needs_quotes({attribute, other});
    if (apart) continue;
    fail("{}={} overlaps {}; {}", quoted_name(name.attribute), quoted_name(text),
         atom_text(schema, {attribute, other}),
         form == kNumber ? "spell a number one way, or put each spelling in quotes to keep them apart"
                         : "state facts on whole days or on times, and write midnight as 00:00:00");
  }
}

std::string day_or_midnight(const Name& name) {
  return fmt::format(R"({0} holds times: write {0}={1} for the whole day, or {0}="{1}{2}" for its midnight)",
                     quoted_name(name.attribute), name.value.value_or(""), kMidnight);
}

bool asked_truth(const Name& name) {
  const std::vector<std::string> truth = loose_forms(name.value.value_or("1"));
  if (truth != std::vector<std::string>{"1"} && truth != std::vector<std::string>{"0"})
    fail("{0} is a yes/no attribute, so it has no such value: write {0}, !{0} or {0} is missing",
         quoted_name(name.attribute));
  return truth[0] == "1";
}

std::optional<Formula> meaning_in_data(const Vocabulary& vocabulary, const Name& name) {
  const Schema& schema = vocabulary.schema;
  if (const auto atom = find_plain_atom(schema, name)) return Formula(*atom);
  const auto attribute = schema.find(name.attribute);
  if (!attribute) return std::nullopt;
  if (!name.value || vocabulary.baskets) refuse_wrong_kind(schema[*attribute]);
  const Attribute& column = schema[*attribute];
  if (!column.categorical()) {
    if (name.missing()) return (!Formula(Atom{*attribute})) & !Formula(Atom{*attribute, 0});
    return Formula(Atom{*attribute, asked_truth(name) ? Atom::kYes : 0});
  }
  if (name.missing()) {
    return column.kind == Attribute::Kind::open ? Formula(Atom{*attribute, column.domain_size() - 1})
                                                : !Formula();
  }
  if (vocabulary.is_binned(*attribute)) {
    return find_bin(vocabulary, *attribute, *name.value).transform([&](std::uint32_t bin) {
      return Formula(Atom{*attribute, bin});
    });
  }
  const std::vector<std::uint32_t> values = matching_values(schema, *attribute, name);
  return values.empty() ? std::nullopt : std::optional(one_of(*attribute, values));
}

}  // namespace fb
