// Counts by intersecting bitsets of rows, as Eclat does (Zaki, 2000). Sets are grouped by their first item,
// which is their rarest, and the bitsets of a group cover only that item's rows. So sparse data never meets a
// long bitset, and its pairs are tallied from row lists.
#include "mine/levels/row_counter.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "mine/levels/row_index.h"

namespace fb {
namespace {

// Closing up a bitset costs about as much as this many intersections.
constexpr std::size_t kClosingUpCost = 24;

class RowCounter final : public Counter {
 public:
  RowCounter(std::shared_ptr<const RowIndex> index, const Ranking& ranking)
      : index_(std::move(index)), ranking_(ranking), tally_(ranking.size()), slots_(ranking.size()) {}

  void count_pairs(Rank first, std::vector<Rank>& partners, std::vector<std::uint64_t>& counts) override {
    const Rank later = ranking_.size() - first - 1;
    if (first >= index_->first_common()) {
      const Rank own = first - index_->first_common();
      sets_.resize(later);
      std::ranges::iota(sets_, own + 1);
      intersection_sizes(index_->common()[own], index_->common(), sets_, tally_.data() + first + 1);
      return sweep_tallies(first, partners, counts);
    }
    std::uint32_t* const tally = tally_.data();
    // With a threshold of 1, as in a chunk, every pair that occurs would have to be sorted.
    if (ranking_.min_count == 1 && later < ranking_.counts[first] * kEntriesWipedPerRow) {
      for_each_entry(index_->lists().rows_of(first), [&](std::size_t, Rank rank) { ++tally[rank]; });
      return sweep_tallies(first, partners, counts);
    }
    const std::size_t known = partners.size();
    const std::uint64_t min_count = ranking_.min_count;
    for_each_entry(index_->lists().rows_of(first), [&](std::size_t, Rank rank) {
      if (++tally[rank] == min_count) partners.push_back(rank);
    });
    std::sort(partners.begin() + static_cast<std::ptrdiff_t>(known), partners.end());
    for (std::size_t i = known; i < partners.size(); ++i) counts.push_back(tally[partners[i]]);
    if (later < ranking_.counts[first] * kEntriesWipedPerRow) {
      std::fill_n(tally + first + 1, later, 0);
    } else {
      for_each_entry(index_->lists().rows_of(first), [&](std::size_t, Rank rank) { tally[rank] = 0; });
    }
  }

  void count(std::span<const Rank> prefix, std::span<const Rank> partners, std::span<const Rank> candidates,
             std::uint64_t* counts) override {
    if (prefix_.empty() || prefix_[0] != prefix[0]) begin_group(prefix[0], partners);
    if (matrix_ != &own_) {
      // Close up once the words that it would have saved pay for it.
      wasted_rows_ += (candidates.size() + 1) * (ranking_.rows - ranking_.counts[prefix[0]]);
      if (wasted_rows_ > kClosingUpCost * partners.size() * ranking_.rows) close_up(partners);
    }
    const Word* cover = cover_of(prefix);
    sets_.resize(candidates.size());
    for (std::size_t i = 0; i < candidates.size(); ++i) sets_[i] = slots_[candidates[i]];
    std::uint32_t* const sizes = sizes_.make_room(candidates.size());
    intersection_sizes(cover, *matrix_, sets_, sizes);
    std::copy_n(sizes, candidates.size(), counts);
  }

 private:
  // Wiping this many tallies costs about as much as walking one row again.
  static constexpr std::uint64_t kEntriesWipedPerRow = 256;

  // Reads and wipes the tallies of all higher ranks, with no branch on them.
  void sweep_tallies(Rank first, std::vector<Rank>& partners, std::vector<std::uint64_t>& counts) {
    Rank* const found = swept_.make_room(ranking_.size() - first);
    std::uint32_t* const tally = tally_.data();
    const std::uint64_t min_count = ranking_.min_count;
    std::size_t size = 0;
    for (Rank rank = first + 1, end = ranking_.size(); rank < end; ++rank) {
      found[size] = rank;
      size += tally[rank] >= min_count ? 1 : 0;
    }
    partners.insert(partners.end(), found, found + size);
    counts.resize(counts.size() + size);
    std::transform(found, found + size, counts.end() - static_cast<std::ptrdiff_t>(size),
                   [&](Rank rank) { return tally[rank]; });
    std::fill(tally + first + 1, tally + ranking_.size(), 0);
  }

  void begin_group(Rank first, std::span<const Rank> partners) {
    for (const Rank rank : partners_) slots_[rank] = 0;
    partners_.assign_range(partners);
    prefix_.assign(1, first);
    if (first >= index_->first_common()) {
      matrix_ = &index_->common();
      wasted_rows_ = 0;
      for (const Rank rank : partners) slots_[rank] = rank - index_->first_common();
      return;
    }
    // Slot 0 takes the items that are not partners.
    matrix_ = &own_;
    own_.reshape(partners.size() + 1, ranking_.counts[first]);
    own_.clear();
    for (std::uint32_t i = 0; i < partners.size(); ++i) slots_[partners[i]] = i + 1;
    Word* const bits = own_[0];
    const std::size_t words = own_.words();
    const std::uint32_t* const slots = slots_.data();
    for_each_entry(index_->lists().rows_of(first), [=](std::size_t row, Rank rank) {
      bits[slots[rank] * words + row / kWordBits] |= Word{1} << (row % kWordBits);
    });
  }

  void close_up(std::span<const Rank> partners) {
    sets_.clear();
    for (std::uint32_t i = 0; i < partners.size(); ++i)
      sets_.push_back(std::exchange(slots_[partners[i]], i));
    const Rank first = prefix_[0];
    keep_covered((*matrix_)[first - index_->first_common()], ranking_.counts[first], *matrix_, sets_, own_);
    matrix_ = &own_;
    prefix_.resize(1);
  }

  // Reuses the intersections that the last prefix shares with this one.
  const Word* cover_of(std::span<const Rank> prefix) {
    if (prefix_.size() != prefix.size()) {
      prefix_.resize(1);
      prefix_.resize(prefix.size(), kNoRank);
      covers_.reshape(prefix.size(), matrix_->words() * kWordBits);
    }
    const bool implied_first = matrix_ == &own_;
    const Word* cover =
        implied_first ? (*matrix_)[slots_[prefix[1]]] : (*matrix_)[prefix[0] - index_->first_common()];
    bool shared = true;
    for (std::size_t i = 1; i < prefix.size(); ++i) {
      shared = shared && prefix_[i] == prefix[i];
      prefix_[i] = prefix[i];
      if (i == 1 && implied_first) continue;
      if (!shared) intersect(cover, (*matrix_)[slots_[prefix[i]]], covers_[i], matrix_->words());
      cover = covers_[i];
    }
    return cover;
  }

  std::shared_ptr<const RowIndex> index_;
  const Ranking& ranking_;
  std::vector<std::uint32_t> tally_;
  Buffer<Rank> swept_;

  // The current group: its bitsets, and by rank where each partner's is.
  const BitMatrix* matrix_ = nullptr;
  BitMatrix own_;
  std::vector<Rank> partners_;
  std::vector<std::uint32_t> slots_;
  std::uint64_t wasted_rows_ = 0;

  std::vector<Rank> prefix_;
  BitMatrix covers_;
  std::vector<std::uint32_t> sets_;
  Buffer<std::uint32_t> sizes_;
};

}  // namespace

CounterMaker row_counters(const Dataset& data, const Ranking& ranking, const Run& run) {
  return [index = std::make_shared<const RowIndex>(data, ranking, run), &ranking] {
    return std::make_unique<RowCounter>(index, ranking);
  };
}

}  // namespace fb
