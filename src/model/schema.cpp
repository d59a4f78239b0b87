#include "model/schema.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "model/spelling.h"

namespace fb {

std::uint32_t Schema::add(Attribute attribute) {
  const std::uint32_t number = size();
  ensure(by_name_.emplace(attribute.name, number).second, "an attribute is added once");
  const std::vector<std::string> values = std::exchange(attribute.values, {});
  attributes_.push_back(std::move(attribute));
  for (const std::string& value : values) add_value(number, value);
  return number;
}

std::uint32_t Schema::add_value(std::uint32_t attribute, std::string_view value) {
  std::vector<std::string>& values = attributes_[attribute].values;
  const auto [place, added] =
      by_value_[attribute].try_emplace(value, static_cast<std::uint32_t>(values.size()));
  if (added) add_spelling({attribute, place->second}, values.emplace_back(value));
  return place->second;
}

void Schema::add_spelling(Atom atom, std::string_view value) {
  const std::optional<std::string> key = value_key(value);
  if (!key || (*key == value && !spellings_.contains(atom.attribute))) return;
  Spellings& spellings = spellings_[atom.attribute];
  std::uint32_t twin = Spellings::kNone;
  if (*key != value) {
    twin = std::exchange(spellings.last.try_emplace(*key, Spellings::kNone).first->second, atom.value);
    spellings.previous.resize(atom.value + 1);
    spellings.previous[atom.value] = twin;
    if (twin == Spellings::kNone) twin = find_value(atom.attribute, *key).value_or(twin);
  } else if (const auto last = spellings.last.find(*key); last != spellings.last.end()) {
    twin = last->second;
  }
  if (twin == Spellings::kNone) return;
  mark_as_text(atom);
  mark_as_text({atom.attribute, twin});
}

void Schema::mark_as_text(Atom atom) {
  std::vector<bool>& marks = spellings_[atom.attribute].as_text;
  if (atom.value >= marks.size()) marks.resize(atom.value + 1);
  marks[atom.value] = true;
}

std::vector<std::uint32_t> Schema::values_with_key(std::uint32_t attribute, std::string_view key) const {
  std::vector<std::uint32_t> values;
  if (const auto plain = find_value(attribute, key)) values.push_back(*plain);
  const auto spellings = spellings_.find(attribute);
  if (spellings == spellings_.end()) return values;
  const auto last = spellings->second.last.find(key);
  if (last == spellings->second.last.end()) return values;
  for (std::uint32_t value = last->second; value != Spellings::kNone;
       value = spellings->second.previous[value])
    values.push_back(value);
  std::ranges::sort(values);
  return values;
}

std::optional<std::uint32_t> Schema::find(std::string_view name) const {
  const auto place = by_name_.find(name);
  return place == by_name_.end() ? std::nullopt : std::optional(place->second);
}

std::optional<std::uint32_t> Schema::find_value(std::uint32_t attribute, std::string_view value) const {
  const auto values = by_value_.find(attribute);
  if (values == by_value_.end()) return std::nullopt;
  const auto place = values->second.find(value);
  return place == values->second.end() ? std::nullopt : std::optional(place->second);
}

}  // namespace fb
