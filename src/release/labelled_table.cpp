#include "release/labelled_table.h"

#include <algorithm>
#include <ranges>

#include "model/lexer.h"
#include "release/tokens.h"

namespace fb {

bool LabelledTable::Axis::has_total() const { return std::ranges::any_of(labels, &Label::total); }

std::vector<std::uint32_t> LabelledTable::Axis::finest() const {
  return std::views::iota(0U, static_cast<std::uint32_t>(labels.size())) |
         std::views::filter([&](std::uint32_t label) { return labels[label].finest; }) |
         std::ranges::to<std::vector>();
}

std::vector<std::uint32_t> LabelledTable::Axis::outermost() const {
  std::vector<bool> nested(labels.size());
  for (const Label& label : labels) {
    for (const std::uint32_t part : label.parts) nested[part] = nested[part] || !label.total;
  }
  return std::views::iota(0U, static_cast<std::uint32_t>(labels.size())) |
         std::views::filter([&](std::uint32_t label) {
           return !nested[label] && !labels[label].total &&
                  (labels[label].finest || !labels[label].parts.empty());
         }) |
         std::ranges::to<std::vector>();
}

std::string LabelledTable::describe(const Entry& entry) const {
  std::string text;
  for (std::size_t axis = 0; axis < axes.size(); ++axis)
    text.append(axis == 0 ? "" : ", ").append(axes[axis].labels[entry.labels[axis]].text);
  return text;
}

std::string LabelledTable::query_for(std::span<const std::uint32_t> labels) const {
  std::string query = spec->where.empty() ? "" : "(" + spec->where + ")";
  for (const auto& [axis, number] : std::views::zip(axes, labels)) {
    if (number >= axis.labels.size() || axis.labels[number].total) continue;
    query += fmt::format("{}{}={}", query.empty() ? "" : " & ", quoted_name(axis.attribute),
                         quoted_name(axis.labels[number].text));
  }
  return query.empty() ? "true" : query;
}

std::string LabelledTable::fact_line(std::size_t axis, std::uint32_t label, double count) const {
  std::vector<std::uint32_t> labels(axes.size(), UINT32_MAX);
  labels[axis] = label;
  return fmt::format("facts = [{}]", toml_string(fmt::format("{}: {}", query_for(labels), count)));
}

bool LabelledTable::has_footnote(std::string_view mark) const {
  return std::ranges::any_of(layout.notes, [&](const std::string& note) {
    if (!note.contains(mark)) return false;
    const std::vector<TextToken> tokens = tokens_of(note);
    const auto first = std::ranges::find_if_not(
        tokens, [](const TextToken& token) { return token.among("( [ note notes :"); });
    return first != tokens.end() && first->text == mark;
  });
}

}  // namespace fb
