#include "model/absence.h"

#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "model/formula_text.h"
#include "model/spelling.h"
#include "model/value_match.h"

namespace fb {
namespace {

std::string forms_text(std::uint16_t forms) {
  static constexpr std::array<std::pair<int, std::string_view>, 7> kNames{{
      {kText, "text"},
      {kNumber, "numbers"},
      {kDate, "dates such as 2024-03-01"},
      {kTime, "times such as \"2024-03-01 10:00:00\""},
      {kLocalDate, "dates in a local form"},
      {kLocalTime, "times in a local form, which are not gathered into days"},
      {kTruth, "words for yes and no"},
  }};
  std::vector<std::string> names;
  for (const auto& [form, name] : kNames) {
    if ((forms & form) != 0) names.emplace_back(name);
  }
  return names.empty() ? "missing answers" : fmt::format("{}", fmt::join(names, " and "));
}

// A basket item such as "rooms=2" is how other miners list a table's value.
std::optional<std::pair<std::string_view, std::string_view>> split_item(std::string_view name) {
  const std::size_t sign = name.find('=');
  if (sign == 0 || sign == std::string_view::npos) return std::nullopt;
  return std::pair(name.substr(0, sign), name.substr(sign + 1));
}

}  // namespace

void Absence::Names::add(std::string_view text, Item item) {
  for (std::string& form : loose_forms(text)) by_loose_form.try_emplace(std::move(form), item);
  first = std::min(first, item);
}

std::optional<Item> Absence::Names::find(std::string_view text) const {
  if (by_loose_form.empty()) return std::nullopt;
  for (const std::string& form : loose_forms(text)) {
    if (const auto found = by_loose_form.find(form); found != by_loose_form.end()) return found->second;
  }
  return std::nullopt;
}

void Absence::index() {
  if (bare_) return;
  Names& bare = bare_.emplace(Names());
  const auto add_value = [&](std::string_view column, std::string_view value, Item item) {
    Names& values = columns_[column];
    if (values.first == kNoItem) bare.add(column, item);
    values.add(value, item);
    values.forms |= form_of(value);
  };
  const bool rare_columns =
      vocabulary_->omissions && vocabulary_->omissions->unnamed == Omissions::Unnamed::rare;
  for (Item item = 0; item < vocabulary_->items.size(); ++item) {
    const Atom atom = vocabulary_->items[item];
    const Attribute& attribute = vocabulary_->schema[atom.attribute];
    if (!attribute.categorical()) {
      bare.add(attribute.name, item);
      if (form_of(attribute.name) == kTime) bare.add(value_key(attribute.name).value_or(""), item);
      if (const auto parts = vocabulary_->baskets ? split_item(attribute.name) : std::nullopt)
        add_value(parts->first, parts->second, item);
      continue;
    }
    const std::string& value = attribute.values[atom.value];
    add_value(attribute.name, value, item);
    // Without its column, or as the one name that it has in a table of 0 and 1.
    if (!rare_columns) continue;
    bare.add(value, item);
    bare.add(attribute.name + value, item);
  }
}

std::uint16_t Absence::forms(std::uint32_t attribute) {
  if (vocabulary_->omissions) return vocabulary_->omissions->columns[attribute].forms;
  index();
  const auto values = columns_.find(vocabulary_->schema[attribute].name);
  // With no value to go by, a date may be a day of times.
  return values == columns_.end() ? kText | kNumber | kTime | kLocalTime | kTruth : values->second.forms;
}

std::optional<Item> Absence::lookalike(const Name& name) {
  index();
  const auto parts = name.value ? std::pair<std::string_view, std::string_view>(name.attribute, *name.value)
                                : split_item(name.attribute);
  const auto values = parts ? columns_.find(parts->first) : columns_.end();
  if (!parts || values == columns_.end())
    return name.value || !bare_ ? std::nullopt : bare_->find(name.attribute);
  if (const auto item = values->second.find(parts->second)) return item;
  const bool other_form = (values->second.forms & form_of(parts->second)) == 0;
  return !name.value && other_form ? std::optional(values->second.first) : std::nullopt;
}

std::optional<std::string> Absence::slip(const Name& name) {
  const std::optional<Item> item = lookalike(name);
  if (!item ||
      (vocabulary_->omissions && std::ranges::binary_search(vocabulary_->omissions->imitated, *item)))
    return std::nullopt;
  return atom_text(vocabulary_->schema, vocabulary_->items[*item]);
}

bool Absence::is_mark(std::uint32_t attribute, std::string_view text, std::uint16_t forms) const {
  if (form_of(text) == kMissingWord && (forms & kMissingWord) == 0) return true;
  const auto alike = [&](const std::string& mark) { return loose_forms(mark) == loose_forms(text); };
  if (vocabulary_->omissions)
    return std::ranges::any_of(vocabulary_->omissions->columns[attribute].marks, alike);
  return std::ranges::any_of(vocabulary_->marks, [&](const MissingMark& mark) {
    return mark.attribute == attribute && alike(mark.text);
  });
}

std::optional<std::string> Absence::value_doubt(std::uint32_t attribute, const Name& name) {
  constexpr std::size_t kShown = 12;
  const std::string column = quoted_name(name.attribute);
  const std::string value = name.value.value_or("");
  const std::string lacks = fmt::format("{} has no value {}", column, quoted_name(value));
  const std::uint16_t held = forms(attribute);
  if (is_mark(attribute, value, held))
    return fmt::format("{}, which is taken to mark a missing answer; to count those, write: {} is missing",
                       lacks, column);
  const std::vector<std::string>& listed = vocabulary_->schema[attribute].values;
  const std::string examples = fmt::format(
      "{}{}", fmt::join(listed | std::views::take(kShown) | std::views::transform(quoted_name), ", "),
      listed.size() > kShown ? ", ..." : "");
  if (vocabulary_->is_binned(attribute)) {
    return fmt::format("{}: it was cut into bins, {}", lacks,
                       listed.empty() ? "all too rare to name" : "so ask for one of " + examples);
  }
  const ValueForm form = form_of(value);
  if (form == kDate && (held & kTime) != 0)
    return name.quoted ? std::optional(day_or_midnight(name)) : std::nullopt;
  if (const auto meant = slip(name)) return fmt::format("{}; did you mean {}?", lacks, *meant);
  if ((held & form) != 0) return std::nullopt;
  return fmt::format("{}: it holds {}{}", lacks, forms_text(held),
                     listed.empty() ? "" : "; known: " + examples);
}

std::optional<std::string> Absence::name_doubt(const Name& name) {
  const std::string shown = quoted_name(name.attribute);
  const auto alike = [&](const std::string& other) {
    return loose_forms(other) == loose_forms(name.attribute);
  };
  if (std::ranges::any_of(vocabulary_->left_out, alike))
    return fmt::format("the column {} was left out; --columns says which to keep", shown);
  const std::optional<Omissions>& omissions = vocabulary_->omissions;
  const Omissions::Unnamed unnamed = omissions ? omissions->unnamed : Omissions::Unnamed::none;
  if (name.value) {
    index();
    if (!vocabulary_->baskets || !columns_.contains(name.attribute)) {
      return unknown_name_message(vocabulary_->schema, name) +
             (unnamed == Omissions::Unnamed::rare ? "\nif it is a rare yes/no column, write its name alone"
                                                  : "");
    }
    return fmt::format("unknown name {}: these items are plain names, so write {}", shown,
                       quoted_name(name.attribute + "=" + *name.value));
  }
  if (const auto meant =
          vocabulary_->baskets || unnamed == Omissions::Unnamed::rare ? slip(name) : std::nullopt)
    return fmt::format("unknown name {}; did you mean {}?", shown, *meant);
  if (vocabulary_->baskets) {
    if (!is_mark(0, name.attribute, omissions ? omissions->columns[0].forms : 0)) return std::nullopt;
    return fmt::format("unknown name {}: it marks a missing answer, which is not an item", shown);
  }
  if (unnamed == Omissions::Unnamed::rare_or_dropped) {
    return unknown_name_message(vocabulary_->schema, name) +
           "\nit may be a rare column, or one that --drop or --columns left out; the summary names neither";
  }
  const auto parts = split_item(name.attribute);
  const std::string_view column = parts ? parts->first : name.attribute;
  const auto names_column = [&](const Attribute& attribute) {
    return attribute.categorical() && loose_forms(attribute.name) == loose_forms(column);
  };
  if (unnamed == Omissions::Unnamed::rare &&
      std::ranges::none_of(vocabulary_->schema.attributes(), names_column))
    return std::nullopt;
  return unknown_name_message(vocabulary_->schema, name);
}

std::optional<std::string> Absence::doubt(const Name& name) {
  const std::optional<std::uint32_t> attribute = vocabulary_->schema.find(name.attribute);
  return attribute ? value_doubt(*attribute, name) : name_doubt(name);
}

}  // namespace fb
