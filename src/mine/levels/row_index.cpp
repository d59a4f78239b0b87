#include "mine/levels/row_index.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace fb {
namespace {

// From one row in 32, a bitset is no larger than a list.
constexpr std::uint64_t kCommonOneIn = 32;
constexpr std::size_t kWordsPerTask = 16 * kBlockWords;

// In one part of the rows the counts need not rise, so the bitsets must also be full enough on average.
Rank first_common_rank(const Ranking& ranking) {
  Rank first = ranking.size();
  std::uint64_t entries = 0;
  for (Rank rank = ranking.size(); rank-- > 0;) {
    entries += ranking.counts[rank];
    if (std::min(ranking.counts[rank], entries / (ranking.size() - rank)) * kCommonOneIn >= ranking.rows)
      first = rank;
  }
  return first;
}

}  // namespace

RowIndex::RowIndex(const Dataset& data, const Ranking& ranking, const Run& run)
    : first_common_(first_common_rank(ranking)) {
  fill_bitsets(data, ranking, run);
  run.throw_if_stopped();
  if (first_common_ > 0) fill_lists(data, ranking);
}

// In a dense table few rows have a rare item, and only those are listed.
void RowIndex::fill_lists(const Dataset& data, const Ranking& ranking) {
  std::vector<std::uint32_t> sets(ranking.size() - first_common_);
  std::ranges::iota(sets, 0);
  const Word* const with_rare = common_[sets.size()];
  std::vector<std::uint32_t> sizes(sets.size());
  intersection_sizes(with_rare, common_, sets, sizes.data());
  std::vector<std::uint64_t> counts = ranking.counts;
  std::ranges::copy(sizes, counts.begin() + first_common_);

  ChosenRows rows{data, {}};
  for (std::size_t w = 0; w < common_.words(); ++w) {
    for (Word bits = with_rare[w]; bits != 0; bits &= bits - 1)
      rows.chosen.push_back(
          static_cast<std::uint32_t>(w * kWordBits + static_cast<std::size_t>(std::countr_zero(bits))));
  }
  lists_.build(rows, ranking.ranks.data(), counts, RowLists::View::after_item);
}

void RowIndex::fill_bitsets(const Dataset& data, const Ranking& ranking, const Run& run) {
  const Rank sets = ranking.size() - first_common_ + 1;
  common_.reshape(sets, data.rows());

  // Every other item goes to one spare slot, which saves a branch.
  std::vector<std::uint32_t> slots(ranking.ranks.size(), sets);
  for (Rank rank = 0; rank < ranking.size(); ++rank)
    slots[ranking.items[rank]] = rank < first_common_ ? sets - 1 : rank - first_common_;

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

}  // namespace fb
