#include "mine/depth/mask_frame.h"

namespace fb {
namespace {

// With fewer rows or branches, merging costs more than it saves.
constexpr std::size_t kLeastRowsToMerge = 12;
constexpr std::size_t kLeastBranchesToMerge = 4;

std::size_t merge_rows(const MaskRows& rows, Word key, MergeTable& table) {
  const unsigned shift = table.prepare(rows.size);
  std::uint32_t* const places = table.places.data();
  std::size_t size = 0;
  for (std::size_t row = 0; row < rows.size; ++row) {
    const Word mask = rows.masks[row];
    const std::uint64_t weight = rows.weights[row];
    std::uint32_t& place = places[((mask & key) * MergeTable::kMultiplier) >> shift];
    // The row is first put down as a new one of no weight, so that it can always be added to something.
    rows.masks[size] = mask;
    rows.weights[size] = 0;
    const std::size_t guess = std::min<std::size_t>(place, size);
    const std::size_t target = ((rows.masks[guess] ^ mask) & key) == 0 ? guess : size;
    rows.masks[target] &= mask;
    rows.weights[target] += weight;
    place = static_cast<std::uint32_t>(target);
    size += target == size ? 1 : 0;
  }
  return size;
}

}  // namespace

const Frame* MaskFrame::open(std::size_t branch, Workspace& space) const {
  const Word bit = Word{1} << branches_[branch].slot;
  const Word later = later_[branch];
  MaskFrame& next = space.next_frame<MaskFrame>();
  next.rows.reshape(1, rows.size);
  MaskRows kept = next.rows.word(0);
  const Word common = select_rows(rows.word(0), bit, kept);
  space.work += rows.size / 4 + kept.size;
  if (space.goal == Goal::closed && (common & ~(members_ | bit | later)) != 0) return nullptr;
  next.count = branches_[branch].count;
  next.branches = {};
  next.stands_for = 1;
  if (later == 0) return &next;
  next.rows.size = kept.size;
  next.members_ = common;

  std::array<std::uint32_t, kWordBits> counts;
  tally_bits(kept, later, counts.data());
  std::array<std::uint64_t, kWordBits + kMaskSlack> keys;
  std::size_t size = 0;
  RankStack& perfect = space.perfect();
  for (std::size_t i = branch + 1; i < branches.size(); ++i) {
    const std::uint32_t together = counts[branches_[i].slot];
    perfect.push_if(together == next.count, branches_[i].rank);
    keys[size] = branch_key(together, i);
    size += together - space.min_count < next.count - space.min_count ? 1 : 0;
  }
  if (size == 0) return &next;
  if (space.only_counting && size <= kMaxTabledBits) {
    Word bits = 0;
    for (std::size_t i = 0; i < size; ++i) bits |= Word{1} << branches_[key_place(keys[i])].slot;
    next.stands_for =
        size == 1 ? 2 : count_heavy_subsets(kept, bits, static_cast<std::uint32_t>(space.min_count));
    space.work += (std::size_t{1} << size) / 8;
    return &next;
  }

  std::array<std::uint64_t, kWordBits + kMaskSlack> sorted;
  if (size > 2) {
    sort_keys(keys.data(), size, sorted.data());
  } else {
    sorted[0] = std::min(keys[0], keys[size - 1]);
    sorted[1] = std::max(keys[0], keys[size - 1]);
  }
  for (std::size_t i = 0; i < size; ++i) {
    next.branches_[i] = branches_[key_place(sorted[i])];
    next.branches_[i].count = key_count(sorted[i]);
  }
  next.adopt_branches(size, space);
  return &next;
}

void MaskFrame::finish(std::span<const Branch> sorted, Workspace& space) {
  std::ranges::copy(sorted, branches_.begin());
  members_ = 0;
  stands_for = 1;
  adopt_branches(sorted.size(), space);
}

void MaskFrame::adopt_branches(std::size_t size, Workspace& space) {
  branches = {branches_.data(), size};
  Word later = 0;
  for (std::size_t i = size; i-- > 0;) {
    later_[i] = later;
    later |= Word{1} << branches_[i].slot;
  }
  if (rows.size >= kLeastRowsToMerge && size >= kLeastBranchesToMerge)
    rows.size = merge_rows(rows.word(0), later, space.scratch<MergeTable>());
}

}  // namespace fb
