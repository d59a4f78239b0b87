#include "mine/row_index.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace fb {
namespace {

// From one row in 32, a bitset is no larger than a list.
constexpr std::uint64_t kCommonOneIn = 32;
constexpr std::size_t kWordsPerTask = 16 * kBlockWords;

Rank first_common_rank(const Ranking& ranking) {
  const auto rare = [&](std::uint64_t count) { return count * kCommonOneIn < ranking.rows; };
  return static_cast<Rank>(std::ranges::partition_point(ranking.counts, rare) - ranking.counts.begin());
}

}  // namespace

RowIndex::RowIndex(const Dataset& data, const Ranking& ranking, const Run& run)
    : first_common_(first_common_rank(ranking)) {
  fill_bitsets(data, ranking, run);
  run.throw_if_stopped();
  if (first_common_ > 0) fill_lists(data, ranking);
}

void RowIndex::fill_bitsets(const Dataset& data, const Ranking& ranking, const Run& run) {
  const Rank sets = ranking.size() - first_common_;
  common_.reshape(sets, data.rows());
  if (sets == 0) return;
  // Every other item goes to one spare slot, which saves a branch.
  std::vector<std::uint32_t> slots(ranking.ranks.size(), sets);
  for (Rank set = 0; set < sets; ++set) slots[ranking.items[first_common_ + set]] = set;

  const std::size_t words = common_.words();
  run.parallel_for((words + kWordsPerTask - 1) / kWordsPerTask, [&](std::size_t task) {
    std::vector<Word> column(sets + 1);
    for (std::size_t w = task * kWordsPerTask; w < std::min(words, (task + 1) * kWordsPerTask); ++w) {
      for (std::size_t r = w * kWordBits; r < std::min(data.rows(), (w + 1) * kWordBits); ++r) {
        const Word bit = Word{1} << (r % kWordBits);
        for (const Item item : data.row(r)) column[slots[item]] |= bit;
      }
      for (Rank set = 0; set < sets; ++set) common_[set][w] = std::exchange(column[set], 0);
    }
  });
}

// Listing the rows of each item, then reading those lists in order of rank, sorts every row in linear time.
void RowIndex::fill_lists(const Dataset& data, const Ranking& ranking) {
  list_starts_.assign(first_common_ + 1, 0);
  for (Rank rank = 0; rank < first_common_; ++rank)
    list_starts_[rank + 1] = list_starts_[rank] + static_cast<std::uint32_t>(ranking.counts[rank]);
  std::uint32_t* const places = places_.make_room(list_starts_.back() + 1);

  std::vector<std::uint32_t> list_ends = list_starts_;
  std::vector<std::uint32_t> row_ends(data.rows());
  std::uint32_t size = 0;
  for (std::uint32_t r = 0; r < data.rows(); ++r) {
    row_ends[r] = size++;
    for (const Item item : data.row(r)) {
      const Rank rank = ranking.ranks[item];
      std::uint32_t& end = list_ends[std::min(rank, first_common_)];
      places[end] = r;
      end += rank < first_common_ ? 1 : 0;
      size += rank != kNoRank ? 1 : 0;
    }
  }

  Rank* const entries = entries_.make_room(size);
  for (Rank rank = 0; rank < first_common_; ++rank) {
    for (std::uint32_t i = list_starts_[rank]; i < list_starts_[rank + 1]; ++i) {
      std::uint32_t& end = row_ends[places[i]];
      entries[end++] = rank;
      places[i] = end;
    }
  }
  for (Rank rank = first_common_; rank < ranking.size(); ++rank) {
    const Word* rows = common_[rank - first_common_];
    for (std::size_t w = 0; w < common_.words(); ++w) {
      for (Word bits = rows[w]; bits != 0; bits &= bits - 1)
        entries[row_ends[w * kWordBits + static_cast<std::size_t>(std::countr_zero(bits))]++] = rank;
    }
  }
  for (const std::uint32_t end : row_ends) entries[end] = kNoRank;
}

}  // namespace fb
