#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bound/problem.h"
#include "bound/summary_facts.h"
#include "model/source.h"

namespace fb {

// Attribute numbers, in rising order.
using Attributes = std::vector<std::uint32_t>;

Attributes attributes_of(const Quantity& quantity);
Attributes united(const Attributes& a, const Attributes& b);

// What a source says about some attributes.
struct ScopedFacts {
  // The summaries' facts, which `list` points into.
  std::vector<Fact> derived{};
  FactList list{};
  // Nothing that the source says was left out.
  bool complete = false;
};

// Cuts a source down to a scope. Threads may share it.
class Scoper {
 public:
  Scoper(const Source& source, bool use_threshold);

  [[nodiscard]] const Source& source() const { return source_; }
  // Every attribute that anything is known about.
  [[nodiscard]] const Attributes& all() const { return all_; }
  // Those of the stated facts.
  [[nodiscard]] const Attributes& stated() const { return stated_; }
  // How many cells the scope has with all its frequent values.
  [[nodiscard]] double cells(const Attributes& attributes) const;

  // `query` may be null. With `only_named`, a summary speaks only of the values that something names.
  // Nothing if there are more than `most` facts from summaries.
  [[nodiscard]] std::optional<ScopedFacts> gather(const Attributes& attributes, const Quantity* query,
                                                  bool only_named, std::size_t most) const;

  // For a scope with too many facts: those on single items, those that forbid rows, and the `most` largest
  // others.
  [[nodiscard]] ScopedFacts gather_largest(const Attributes& attributes, const Quantity& query,
                                           std::size_t most) const;

 private:
  // The stated facts that name no other attribute, by number.
  [[nodiscard]] std::vector<std::size_t> facts_within(const Attributes& attributes) const;
  // False if it stopped at `most`.
  bool collect(const Attributes& attributes, const Quantity* query, bool only_named, std::size_t most,
               ScopedFacts& scoped) const;
  const Source& source_;
  bool use_threshold_;
  std::vector<Attributes> by_fact_;
  // The facts with no attribute, and then those whose last is each in turn.
  std::vector<std::vector<std::size_t>> facts_by_last_;
  Attributes stated_;
  Attributes all_;
};

}  // namespace fb
