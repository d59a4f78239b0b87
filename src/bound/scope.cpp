#include "bound/scope.h"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>

#include "base/sort_distinct.h"

namespace fb {

Attributes attributes_of(const Quantity& quantity) {
  // A long formula names few attributes many times over.
  std::array<std::uint32_t, 64> recent{};
  Attributes attributes;
  quantity.for_each_atom([&](Atom atom) {
    if (std::exchange(recent[atom.attribute % recent.size()], atom.attribute + 1) != atom.attribute + 1)
      attributes.push_back(atom.attribute);
  });
  sort_distinct(attributes);
  return attributes;
}

Attributes united(const Attributes& a, const Attributes& b) {
  Attributes both;
  std::ranges::set_union(a, b, std::back_inserter(both));
  return both;
}

Scoper::Scoper(const Source& source, bool use_threshold)
    : source_(source),
      use_threshold_(use_threshold),
      facts_by_last_(source.facts().empty() ? 1 : source.schema().size() + 1) {
  for (const Fact& fact : source.facts()) {
    const Attributes& own = by_fact_.emplace_back(attributes_of(fact.quantity));
    stated_.append_range(own);
    facts_by_last_[own.empty() ? 0 : own.back() + 1].push_back(by_fact_.size() - 1);
  }
  sort_distinct(stated_);
  all_ = stated_;
  for (const SummaryPart& part : source.summaries()) {
    for (std::uint32_t number = 0; number < source.schema().size(); ++number) {
      const Attribute& attribute = source.schema()[number];
      if (part.items_of.contains(number) ||
          (attribute.kind == Attribute::Kind::closed && part.saw(attribute)))
        all_.push_back(number);
    }
  }
  sort_distinct(all_);
}

double Scoper::cells(const Attributes& attributes) const {
  double product = 1;
  for (const std::uint32_t attribute : attributes) product *= source_.schema()[attribute].domain_size();
  return product;
}

std::optional<ScopedFacts> Scoper::gather(const Attributes& attributes, const Quantity* query,
                                          bool only_named, std::size_t most) const {
  ScopedFacts scoped;
  return collect(attributes, query, only_named, most, scoped) ? std::optional(std::move(scoped))
                                                              : std::nullopt;
}

ScopedFacts Scoper::gather_largest(const Attributes& attributes, const Quantity& query,
                                   std::size_t most) const {
  constexpr std::size_t kMostConsidered = 200'000;
  ScopedFacts scoped;
  collect(attributes, &query, true, kMostConsidered, scoped);
  scoped.complete = false;
  const auto others = std::ranges::stable_partition(scoped.list, [](const Fact* fact) {
    return fact->origin.file || fact->quantity.terms[0].formula.nodes().size() == 1 || fact->range.upper == 0;
  });
  std::ranges::stable_sort(others, std::greater{}, [](const Fact* fact) { return fact->range.lower; });
  scoped.list.resize(scoped.list.size() - others.size() + std::min(others.size(), most));
  return scoped;
}

std::vector<std::size_t> Scoper::facts_within(const Attributes& attributes) const {
  std::vector<std::size_t> numbers = facts_by_last_[0];
  if (by_fact_.empty()) return numbers;
  const auto inside = [&](std::uint32_t attribute) {
    return std::ranges::binary_search(attributes, attribute);
  };
  for (const std::uint32_t last : attributes) {
    std::ranges::copy_if(facts_by_last_[last + 1], std::back_inserter(numbers),
                         [&](std::size_t k) { return std::ranges::all_of(by_fact_[k], inside); });
  }
  std::ranges::sort(numbers);
  return numbers;
}

bool Scoper::collect(const Attributes& attributes, const Quantity* query, bool only_named, std::size_t most,
                     ScopedFacts& scoped) const {
  const bool categorical = std::ranges::any_of(
      attributes, [&](std::uint32_t number) { return source_.schema()[number].categorical(); });
  SummaryScope scope{attributes, {}, only_named, use_threshold_};
  const auto name = [&](Atom atom) { scope.named.push_back(atom); };
  if (categorical && query != nullptr) query->for_each_atom(name);
  FactList stated;
  for (const std::size_t k : facts_within(attributes)) {
    stated.push_back(&source_.facts()[k]);
    if (categorical) stated.back()->quantity.for_each_atom(name);
  }
  sort_distinct(scope.named);

  scoped.complete = !(categorical && only_named) && attributes.size() >= all_.size() &&
                    std::ranges::includes(attributes, all_);
  bool finished = true;
  scoped.derived.reserve(source_.summaries().empty() ? 0 : 128);
  for (const SummaryPart& part : source_.summaries()) {
    finished = add_summary_facts(part, source_.schema(), scope, most, scoped.derived) && finished;
  }
  scoped.list = list_of(scoped.derived);
  scoped.list.append_range(stated);
  return finished;
}

}  // namespace fb
