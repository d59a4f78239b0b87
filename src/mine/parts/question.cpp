#include "mine/parts/question.h"

#include <algorithm>
#include <utility>

namespace fb {
namespace {

bool comes_before(std::span<const Rank> a, std::span<const Rank> b) {
  if (a[0] != b[0]) return a[0] < b[0];
  return a.size() != b.size() ? a.size() < b.size() : std::ranges::lexicographical_compare(a, b);
}

}  // namespace

void AskedSets::add(std::span<const Rank> prefix, std::span<const Rank> candidates) {
  broods_.push_back({ranks_.size(), size_, static_cast<std::uint32_t>(prefix.size()),
                     static_cast<std::uint32_t>(candidates.size())});
  ranks_.append_range(prefix);
  ranks_.append_range(candidates);
  size_ += candidates.size();
}

void AskedSets::absorb(AskedSets other) {
  if (other.size() > size()) std::swap(*this, other);
  for (const Brood& brood : other.broods()) add(other.prefix(brood), other.candidates(brood));
}

void AskedSets::sort() {
  // They come in long runs that are in order, which suits a merge sort.
  std::ranges::stable_sort(broods_, comes_before, [&](const Brood& brood) { return prefix(brood); });
  size_ = 0;
  for (Brood& brood : broods_) brood.first_set = std::exchange(size_, size_ + brood.candidates);
}

const AskedSets::Brood* AskedSets::find(std::span<const Rank> wanted) const {
  const auto found = std::ranges::lower_bound(broods_, wanted, comes_before,
                                              [&](const Brood& brood) { return prefix(brood); });
  return found != broods_.end() && std::ranges::equal(prefix(*found), wanted) ? &*found : nullptr;
}

std::uint64_t Question::size() const {
  const std::uint64_t paired = has_pairs() ? ranks - first_paired : 0;
  return paired * (paired - 1) / 2 + sets.size();
}

// The ranks of a brood rise, so each is written as its gap from the one before.
void Question::write(BinaryWriter& out) const {
  out.number(first_paired);
  out.number(sets.broods().size());
  for (const AskedSets::Brood& brood : sets.broods()) {
    out.number(brood.prefix_size);
    out.number(brood.candidates);
    Rank next = 0;
    for (const std::span<const Rank> part : {sets.prefix(brood), sets.candidates(brood)}) {
      for (const Rank rank : part) out.number(rank - std::exchange(next, rank + 1));
    }
  }
}

Question Question::read(BinaryReader& in, Rank ranks) {
  Question question{ranks, static_cast<Rank>(in.number()), {}};
  std::vector<Rank> all;
  for (std::size_t left = in.length(); left > 0; --left) {
    const std::size_t prefix_size = in.length();
    in.require(prefix_size >= 2, "a set is too small");
    all.resize(prefix_size + in.length());
    Rank next = 0;
    for (Rank& rank : all) {
      rank = next + static_cast<Rank>(in.number_below(ranks - next, "an item has no name"));
      next = rank + 1;
    }
    question.sets.add(std::span(all).first(prefix_size), std::span(all).subspan(prefix_size));
  }
  return question;
}

}  // namespace fb
