#include "model/schema.h"

#include <utility>

#include "base/errors.h"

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
  if (added) values.emplace_back(value);
  return place->second;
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
