// Sparse rows as lists. Every search over rows starts here, and moves to masks or bitsets as soon as the rows
// of a set are dense in the items that are left.
#include "mine/depth/list_frame.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "mine/depth/bitset_frame.h"
#include "mine/depth/mask_frame.h"
#include "mine/row_lists.h"

namespace fb {
namespace {

// Lists are left when at least one in this many of the bits would be set.
constexpr std::uint64_t kMasksOneIn = 12;
constexpr std::uint64_t kBitsetsOneIn = 16;

// Items are numbered with the outside ones first, and then the branches in order.
class ListFrame final : public Frame {
 public:
  static constexpr Kind kKind = Kind::lists;

  const Frame* open(std::size_t branch, Workspace& space) const override;
  [[nodiscard]] Kind kind() const override { return kKind; }

  RowLists lists;
  std::vector<Branch> sorted;
};

// Makes the frame of some rows.
class Projector final : public Scratch {
 public:
  static constexpr Frame::Kind kKind = Frame::Kind::lists;

  const Frame* project(const ListFrame& from, std::size_t branch, Workspace& space) {
    const std::uint32_t first = from.sorted.front().slot;
    const std::uint32_t taken = from.sorted[branch].slot;
    const ListedRows rows = from.lists.rows_of(taken);
    make_room(first + from.sorted.size());
    tally(rows, space);
    const auto rank_of = [&](std::uint32_t item) { return from.sorted[item - first].rank; };
    if (!classify(rows.size(), taken, taken + 1, rank_of, space)) return nullptr;
    const Frame& frame = build(rows, space);
    for (const std::uint32_t item : live_) numbers_[item] = kNoItem;
    return &frame;
  }

  // `counts` is by rank. The rows' items are those of the data.
  template <class Rows>
  const Frame& project_first(const Rows& rows, const Ranking& ranking, std::span<const std::uint64_t> counts,
                             Workspace& space) {
    make_room(ranking.size());
    for (Rank rank = 0; rank < ranking.size(); ++rank) {
      counts_[rank] = static_cast<std::uint32_t>(counts[rank]);
      seen_[seen_size_++] = rank;
    }
    classify(rows.size(), kNoItem, 0, std::identity(), space);
    std::vector<std::uint32_t> by_item(ranking.ranks.size(), kNoItem);
    for (const Rank rank : live_) by_item[ranking.items[rank]] = numbers_[rank];
    numbers_ = std::move(by_item);
    return build(rows, space);
  }

 private:
  void make_room(std::size_t items) {
    if (counts_.size() >= items) return;
    counts_.resize(items);
    numbers_.resize(items, kNoItem);
    seen_.make_room(items + 1);
    keys_.make_room(items + kMaskSlack);
    sorted_keys_.make_room(items + kMaskSlack);
    outside_.make_room(items + 1);
  }

  void tally(const ListedRows& rows, Workspace& space) {
    std::uint32_t* const counts = counts_.data();
    std::uint32_t* const seen = seen_.data();
    std::size_t size = 0;
    for_each_entry(rows, [&](std::size_t, std::uint32_t item) {
      seen[size] = item;
      size += counts[item]++ == 0 ? 1 : 0;
    });
    seen_size_ = size;
    space.work += 30 * rows.size() + 4 * size;
  }

  // Clears the tally. False if an outside item is perfect.
  template <class RankOf>
  bool classify(std::uint64_t rows, std::uint32_t taken, std::uint32_t first_later, RankOf rank_of,
                Workspace& space) {
    std::size_t frequent = 0;
    for (std::size_t i = 0; i < seen_size_; ++i) {
      const std::uint32_t count = std::exchange(counts_[seen_[i]], 0);
      sorted_keys_[frequent] = branch_key(count, seen_[i]);
      frequent += count >= space.min_count ? 1 : 0;
    }
    std::size_t branches = 0;
    std::size_t outside = 0;
    // Perfect items are all in the first row, so they come in their former order.
    for (std::size_t i = 0; i < frequent; ++i) {
      const std::uint64_t key = sorted_keys_[i];
      const std::uint32_t item = key_place(key);
      if (key_count(key) == rows) {
        if (item < first_later && item != taken) return false;
        if (item != taken) space.perfect().push(rank_of(item));
        continue;
      }
      keys_[branches] = outside_[outside] = key;
      branches += item >= first_later ? 1 : 0;
      outside += item >= first_later ? 0 : 1;
    }
    extends_ = outside > 0;
    sort_keys(keys_.data(), branches, sorted_keys_.data());

    live_.clear();
    live_counts_.clear();
    sorted_.clear();
    entries_ = 0;
    if (branches == 0) return true;
    for (std::size_t i = 0; i < outside; ++i) number(outside_[i]);
    for (std::size_t i = 0; i < branches; ++i) {
      const std::uint64_t key = sorted_keys_[i];
      sorted_.push_back({rank_of(key_place(key)), static_cast<std::uint32_t>(live_.size()), key_count(key)});
      number(key);
    }
    return true;
  }

  void number(std::uint64_t key) {
    numbers_[key_place(key)] = static_cast<std::uint32_t>(live_.size());
    live_.push_back(key_place(key));
    live_counts_.push_back(key_count(key));
    entries_ += key_count(key);
  }

  template <class Rows>
  Frame& build(const Rows& rows, Workspace& space) {
    const bool maximal = space.goal == Goal::maximal;
    const bool dense = live_.size() <= kWordBits ||
                       rows.size() * live_.size() <= entries_ * (maximal ? kBitsetsOneIn : kMasksOneIn);
    // The search never opens the last branch of a frequent set.
    const bool needs_rows = sorted_.size() > (space.goal == Goal::frequent ? 1 : 0);
    if (needs_rows && dense && maximal) return build_bitsets(rows, space);
    Frame& frame = needs_rows && dense ? build_masks(rows, space) : build_lists(rows, needs_rows, space);
    frame.count = rows.size();
    frame.wanted = !maximal || (sorted_.empty() && !extends_);
    return frame;
  }

  template <class Rows>
  Frame& build_lists(const Rows& rows, bool needs_rows, Workspace& space) {
    ListFrame& frame = space.next_frame<ListFrame>();
    frame.sorted = sorted_;
    frame.branches = frame.sorted;
    if (needs_rows) {
      frame.lists.build(
          rows, numbers_.data(), live_counts_,
          space.goal == Goal::frequent ? RowLists::View::after_item : RowLists::View::whole_row);
    }
    return frame;
  }

  template <class Rows>
  Frame& build_masks(const Rows& rows, Workspace& space) {
    const std::uint32_t* const numbers = numbers_.data();
    return make_mask_frame(live_.size(), rows.size(), sorted_, space, [&](MaskTable& table) {
      const MaskRows first = table.word(0);
      std::fill_n(first.weights, rows.size(), 1);
      if (live_.size() > kWordBits) {
        const auto stride = static_cast<std::size_t>(table.word(1).masks - first.masks);
        const std::size_t spare = table.words() - 1;
        return for_each_entry(rows, [&](std::size_t row, std::uint32_t item) {
          first.masks[std::min<std::size_t>(numbers[item] / kWordBits, spare) * stride + row] |=
              Word{1} << (numbers[item] % kWordBits);
        });
      }
      // The mask stays in a register: reading back what was just written is slow.
      Word mask = 0;
      std::size_t last = 0;
      for_each_entry(rows, [&](std::size_t row, std::uint32_t item) {
        mask &= -Word{std::exchange(last, row) == row};
        first.masks[row] = mask |= Word{numbers[item] != kNoItem} << (numbers[item] % kWordBits);
      });
    });
  }

  template <class Rows>
  Frame& build_bitsets(const Rows& rows, Workspace& space) {
    BitsetFrame& frame = space.next_frame<BitsetFrame>();
    const auto spare = static_cast<std::uint32_t>(live_.size());
    frame.own.reshape(spare + 1, rows.size());
    frame.own.clear();
    Word* const bits = frame.own[0];
    const std::size_t words = frame.own.words();
    const std::uint32_t* const numbers = numbers_.data();
    for_each_entry(rows, [=](std::size_t row, std::uint32_t item) {
      bits[std::min(numbers[item], spare) * words + row / kWordBits] |= Word{1} << (row % kWordBits);
    });
    frame.count = rows.size();
    frame.finish(live_.size() - sorted_.size(), sorted_, space);
    return frame;
  }

  // By former number.
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> numbers_;
  Buffer<std::uint32_t> seen_;
  std::size_t seen_size_ = 0;
  Buffer<std::uint64_t> keys_;
  Buffer<std::uint64_t> sorted_keys_;
  Buffer<std::uint64_t> outside_;
  // Whether an outside item is frequent.
  bool extends_ = false;

  // By new number, the former number and the count.
  std::vector<std::uint32_t> live_;
  std::vector<std::uint64_t> live_counts_;
  std::uint64_t entries_ = 0;
  std::vector<Branch> sorted_;
};

const Frame* ListFrame::open(std::size_t branch, Workspace& space) const {
  return space.scratch<Projector>().project(*this, branch, space);
}

ChosenRows rows_with(const Dataset& data, const Ranking& ranking, std::span<const Rank> required) {
  std::vector<bool> needed(ranking.ranks.size());
  for (const Rank rank : required) needed[ranking.items[rank]] = true;
  ChosenRows rows{data, {}};
  for (std::uint32_t r = 0; r < data.rows(); ++r) {
    if (std::ranges::count_if(data.row(r), [&](Item item) { return needed[item]; }) == std::ssize(required))
      rows.chosen.push_back(r);
  }
  return rows;
}

}  // namespace

Start start_on_rows(const Dataset& data, const Ranking& ranking, Goal goal, std::span<const Rank> required) {
  if (ranking.size() == 0) return {};
  Workspace space(goal, ranking);
  if (required.empty())
    return start_at(Projector().project_first(DatasetRows{data}, ranking, ranking.counts, space), {}, space);

  const ChosenRows kept = rows_with(data, ranking, required);
  if (kept.size() < ranking.min_count) return {};
  std::vector<std::uint64_t> counts(ranking.size());
  for_each_entry(kept, [&](std::size_t, Item item) {
    if (ranking.ranks[item] != kNoRank) ++counts[ranking.ranks[item]];
  });
  return start_at(Projector().project_first(kept, ranking, counts, space), required, space);
}

}  // namespace fb
