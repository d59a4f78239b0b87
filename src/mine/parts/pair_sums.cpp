#include "mine/parts/pair_sums.h"

#include <algorithm>
#include <utility>

namespace fb {
namespace {

// Of a hash table, with the room that it keeps spare.
constexpr std::size_t kWordsPerEntry = 5;

}  // namespace

std::uint64_t PairSums::Row::bytes() const {
  return (kWordsPerEntry * sparse.size() + dense.size()) * sizeof(std::uint64_t);
}

PairSums::PairSums(Rank begin, Rank ranks, std::uint64_t memory)
    : begin_(std::min(begin, ranks)), ranks_(ranks), end_(ranks), memory_(memory), rows_(ranks - begin_) {}

void PairSums::add(Rank first, const Partners& partners, std::uint64_t copies) {
  {
    const std::scoped_lock lock(locks_[first % kLocks]);
    if (first >= end_) return;
    Row& row = rows_[first - begin_];
    const std::uint64_t before = row.bytes();
    const std::size_t higher = ranks_ - first - 1;
    if (row.dense.empty() && kWordsPerEntry * (row.sparse.size() + partners.ranks.size()) >= higher) {
      row.dense.resize(higher);
      for (const auto& [rank, count] : std::exchange(row.sparse, {})) row.dense[rank - first - 1] = count;
    }
    for (std::size_t i = 0; i < partners.ranks.size(); ++i) {
      const Rank rank = partners.ranks[i];
      (row.dense.empty() ? row.sparse[rank] : row.dense[rank - first - 1]) += partners.counts[i] * copies;
    }
    bytes_ += row.bytes() - before;
  }
  if (bytes_ > memory_) shed();
}

void PairSums::shed() {
  const std::scoped_lock alone(shedding_);
  while (bytes_ > memory_ && end_ > begin_ + 1) {
    const Rank last = --end_;
    const std::scoped_lock lock(locks_[last % kLocks]);
    bytes_ -= std::exchange(rows_[last - begin_], {}).bytes();
  }
}

Partners PairSums::with_count(Rank first, std::uint64_t least) const {
  const Row& row = rows_[first - begin_];
  Partners found;
  for (const auto& [rank, count] : row.sparse) {
    if (count >= least) found.ranks.push_back(rank);
  }
  std::ranges::sort(found.ranks);
  for (const Rank rank : found.ranks) found.counts.push_back(row.sparse.at(rank));
  for (Rank i = 0; i < row.dense.size(); ++i) {
    if (row.dense[i] >= least) found.ranks.push_back(first + 1 + i), found.counts.push_back(row.dense[i]);
  }
  return found;
}

}  // namespace fb
