// A group is split by the values of another attribute. Its members share a label if the parts outside that
// label are proved empty, and share none if parts that no one label covers have each been seen filled.
#include "audit/uniform.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace fb {
namespace {

class Split {
 public:
  Split(Examined& examined, std::uint32_t attribute, const Groups& groups)
      : examined_(&examined), attribute_(attribute), groups_(&groups) {}

  // True once no more need be known of this part.
  bool take(std::uint32_t value, const Extent& extent) {
    if (settled()) return true;
    if (extent.most < 1 && !extent.endless) return extent.upper == 0;
    const std::vector<ValueLabel>& labels = groups_->labels(attribute_);
    if (!std::exchange(seen_, true)) {
      // The value itself, and the labels after the values.
      if (may_share(value)) candidates_.push_back(value);
      for (auto label = static_cast<std::uint32_t>(labels.size()); label-- > 0;) {
        if (labels[label].values.size() <= 1) break;
        if (may_share(label)) candidates_.push_back(label);
      }
    }
    std::erase_if(candidates_, [&](std::uint32_t label) {
      return !std::ranges::binary_search(labels[label].values, value);
    });
    return true;
  }

  // `parts` is by value.
  void conclude(std::span<const Extent> parts) {
    // Parts that provably hold all the members leave none for the others.
    const bool full = std::ranges::fold_left(parts | std::views::transform(&Extent::lower), Integer(),
                                             std::plus()) == examined_->extent.upper;
    std::vector<std::uint32_t> possible;
    for (std::uint32_t value = 0; value < parts.size(); ++value) {
      take(value, parts[value]);
      if (full ? parts[value].lower > 0 : parts[value].upper != 0) possible.push_back(value);
    }
    if (settled()) return;
    const std::vector<ValueLabel>& labels = groups_->labels(attribute_);
    std::optional<std::uint32_t> narrowest;
    for (std::uint32_t label = 0; label < labels.size(); ++label) {
      if (may_share(label) && std::ranges::includes(labels[label].values, possible) &&
          (!narrowest || labels[label].values.size() < labels[*narrowest].values.size()))
        narrowest = label;
    }
    if (narrowest) examined_->shares.push_back({attribute_, *narrowest});
    if (!narrowest) examined_->shares_undecided = true;
  }

 private:
  [[nodiscard]] bool settled() const { return seen_ && candidates_.empty(); }
  [[nodiscard]] bool may_share(std::uint32_t label) const {
    const ValueLabel::Kind kind = groups_->label({attribute_, label}).kind;
    return (kind == ValueLabel::Kind::value || kind == ValueLabel::Kind::printed) &&
           groups_->narrows({attribute_, label});
  }

  Examined* examined_;
  std::uint32_t attribute_;
  const Groups* groups_;
  bool seen_ = false;
  // The labels that have every value seen so far.
  std::vector<std::uint32_t> candidates_;
};

// Splits that are put to the prover together.
class SplitBatch {
 public:
  explicit SplitBatch(const Groups& groups) : groups_(groups) {}

  void add(Examined& examined, std::uint32_t attribute) {
    const std::vector<ValueLabel>& labels = groups_.labels(attribute);
    for (std::uint32_t value = 0; value < labels.size() && labels[value].values.size() == 1; ++value) {
      parts_.push_back(groups_.formula(examined.group.with({attribute, value})));
      split_of_.push_back(splits_.size());
    }
    splits_.emplace_back(examined, attribute, groups_);
    starts_.push_back(parts_.size());
  }

  [[nodiscard]] std::size_t size() const { return parts_.size(); }

  void decide(Prover& prover, Budget& budget) {
    const std::vector<Extent> extents = prover.bound(
        parts_,
        [&](std::size_t part, const Extent& extent) {
          return splits_[split_of_[part]].take(static_cast<std::uint32_t>(part - starts_[split_of_[part]]),
                                               extent);
        },
        budget);
    for (std::size_t k = 0; k < splits_.size(); ++k)
      splits_[k].conclude(std::span(extents).subspan(starts_[k], starts_[k + 1] - starts_[k]));
    splits_.clear();
    starts_.resize(1);
    parts_.clear();
    split_of_.clear();
  }

 private:
  const Groups& groups_;
  std::vector<Split> splits_;
  std::vector<std::size_t> starts_{0};
  std::vector<Formula> parts_;
  std::vector<std::size_t> split_of_;
};

}  // namespace

void find_shared_values(std::span<Examined> examined, const Groups& groups, Prover& prover, Budget& budget) {
  constexpr std::size_t kBatchParts = 1 << 14;
  const std::vector<std::uint32_t> attributes = groups.telling_attributes();
  SplitBatch batch(groups);
  for (Examined& one : examined) {
    for (std::size_t k = 0; k < attributes.size() && one.extent.least != 0; ++k) {
      bool own = std::ranges::any_of(one.group.choices, [&](Choice choice) {
        return choice.attribute == attributes[k] && groups.narrows(choice);
      });
      one.group.within.for_each_atom([&](Atom atom) { own = own || atom.attribute == attributes[k]; });
      if (own) continue;
      if (budget.spent()) {
        one.shares_undecided = true;
        break;
      }
      batch.add(one, attributes[k]);
      if (batch.size() >= kBatchParts) batch.decide(prover, budget);
    }
  }
  batch.decide(prover, budget);
}

}  // namespace fb
