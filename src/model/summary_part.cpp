#include "model/summary_part.h"

#include <algorithm>

#include "model/spelling.h"

namespace fb {

bool SummaryPart::saw(const Attribute& attribute) const {
  const Vocabulary& vocabulary = summary->vocabulary;
  const bool excepted = exceptions.contains(attribute.name);
  if (vocabulary.baskets && summary->omits == freqbound::Omits::nothing)
    return !attribute.categorical() && !excepted;
  return vocabulary.schema.find(attribute.name) || (excepted && !vocabulary.baskets);
}

std::optional<Item> SummaryPart::item_of(Atom atom) const {
  const auto items = items_of.find(atom.attribute);
  if (items == items_of.end() || atom.value >= items->second.size()) return std::nullopt;
  return items->second[atom.value];
}

const Omissions::Column* SummaryPart::omissions_of(std::string_view column) const {
  const Vocabulary& vocabulary = summary->vocabulary;
  const std::optional<std::uint32_t> attribute = vocabulary.schema.find(column);
  return attribute && vocabulary.omissions && !vocabulary.baskets ? &vocabulary.omissions->columns[*attribute]
                                                                  : nullptr;
}

std::optional<std::string> SummaryPart::pool_of(std::string_view column, std::string_view value) const {
  const Omissions::Column* omitted = omissions_of(column);
  const std::optional<std::string> key = value.empty() ? "" : value_key(value);
  return omitted != nullptr && key && omitted->pools.contains(*key) ? key : std::nullopt;
}

bool SummaryPart::is_rare(const Attribute& attribute, std::uint32_t value) const {
  if (!attribute.categorical()) return true;
  const std::string& text = attribute.values[value];
  if (text.empty() && omissions_of(attribute.name) == nullptr) return false;
  return !(text.empty() || is_rest(text)) || !pool_of(attribute.name, text);
}

Range SummaryPart::unlisted_rows(const Attribute& attribute, std::span<const std::uint32_t> values) const {
  const bool rare =
      std::ranges::all_of(values, [&](std::uint32_t value) { return is_rare(attribute, value); });
  const Integer most = Integer(summary->min_count - 1) * values.size();
  const Omissions::Column* column = attribute.categorical() ? omissions_of(attribute.name) : nullptr;
  if (column == nullptr || column->pools.empty()) return rare ? Range{0, most} : Range{};
  const auto pool = [&](std::uint32_t value) { return pool_of(attribute.name, attribute.values[value]); };
  const std::optional<std::string> key = pool(values[0]);
  if (std::ranges::any_of(values, [&](std::uint32_t value) { return pool(value) != key; })) return {};
  const Integer rows = key ? column->pools.at(*key) : column->scattered;
  return rare ? Range{0, std::min(most, rows)} : Range{rows, rows};
}

}  // namespace fb
