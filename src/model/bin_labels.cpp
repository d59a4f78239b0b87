#include "model/bin_labels.h"

#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <ranges>

#include "base/number_text.h"
#include "base/text.h"
#include "model/spelling.h"

namespace fb {
namespace {

// The lower and the upper, where there is one.
using Edges = std::array<std::optional<Rational>, 2>;

std::optional<Edges> edges_of(std::string_view label) {
  std::array<std::optional<std::string_view>, 2> texts;
  if (label.starts_with(">=")) {
    texts[0] = label.substr(2);
  } else if (label.starts_with('<')) {
    texts[1] = label.substr(1);
  } else if (const std::size_t comma = label.find(',');
             label.starts_with('[') && label.ends_with(')') && comma != std::string_view::npos) {
    texts = {label.substr(1, comma - 1), label.substr(comma + 1, label.size() - comma - 2)};
  } else {
    return std::nullopt;
  }
  Edges edges;
  for (auto&& [edge, text] : std::views::zip(edges, texts)) {
    if (!text) continue;
    edge = parse_number(trim(*text)).transform([](const WrittenNumber& number) { return number.value; });
    if (!edge) return std::nullopt;
  }
  return edges;
}

}  // namespace

std::vector<std::string> bin_labels(std::span<const Rational> cuts) {
  std::vector<std::string> names{"<" + exact_text(cuts.front())};
  for (const auto& [low, high] : std::views::pairwise(cuts))
    names.push_back(fmt::format("[{},{})", exact_text(low), exact_text(high)));
  names.push_back(">=" + exact_text(cuts.back()));
  return names;
}

std::string cuts_text(std::span<const Rational> cuts) {
  return cuts | std::views::transform(exact_text) | std::views::join_with(',') |
         std::ranges::to<std::string>();
}

std::optional<std::uint32_t> find_bin(const Vocabulary& vocabulary, std::uint32_t attribute,
                                      std::string_view label) {
  const std::optional<Edges> asked = edges_of(label);
  const auto fitted = std::ranges::find(vocabulary.fitted, attribute, &FittedBins::attribute);
  const bool whole =
      vocabulary.omissions && (vocabulary.omissions->columns[attribute].forms & kFraction) == 0;
  const auto cuts_alike = [&](const std::optional<Rational>& own, const std::optional<Rational>& other) {
    if (!own || !other || own == other) return own == other;
    if (fitted == vocabulary.fitted.end()) return whole && own->ceil() == other->ceil();
    const auto cut = std::ranges::lower_bound(fitted->cuts, *own, {}, &FittedBins::Cut::at);
    return cut->below < other && *other < cut->at;
  };
  for (const auto& [value, text] : std::views::enumerate(vocabulary.schema[attribute].values)) {
    const std::optional<Edges> own = asked ? edges_of(text) : std::nullopt;
    if (own && asked && std::ranges::equal(*own, *asked, cuts_alike)) return value;
  }
  return std::nullopt;
}

}  // namespace fb
