#include "mine/depth/bitset_frame.h"

#include <algorithm>
#include <numeric>

#include "kernels/masks.h"

namespace fb {
namespace {

// Closing up pays when the bitsets shrink by half and a good deal of search is left.
constexpr std::size_t kLeastBranchesToCloseUp = 8;
constexpr std::size_t kOutsideBatch = 4;

struct BitsetScratch final : Scratch {
  static constexpr Frame::Kind kKind = Frame::Kind::bitsets;

  Buffer<std::uint32_t> counts;
  Buffer<std::uint64_t> keys;
  Buffer<std::uint64_t> sorted;
};

}  // namespace

const Frame* BitsetFrame::open(std::size_t branch, Workspace& space) const {
  const std::size_t words = matrix_->words();
  const std::span<const std::uint32_t> passed = std::span(slots_).first(outside_ + branch);
  const std::span<const std::uint32_t> later = std::span(slots_).subspan(outside_ + branch + 1);
  BitsetFrame& next = space.next_frame<BitsetFrame>();
  next.cover_.reshape(2, matrix_rows_);
  const Word* const cover = next.cover_[0];
  next.count = intersect(cover_[0], (*matrix_)[branches_[branch].slot], next.cover_[0], words);
  space.work += 3 * passed.size() + (later.size() + 1) * (words / 8 + 8);
  if (any_contains(cover, *matrix_, passed)) return nullptr;

  BitsetScratch& scratch = space.scratch<BitsetScratch>();
  std::uint32_t* const counts = scratch.counts.make_room(slots_.size());
  std::uint64_t* const keys = scratch.keys.make_room(later.size() + kMaskSlack);
  std::uint64_t* const sorted = scratch.sorted.make_room(later.size() + kMaskSlack);
  intersection_sizes(cover, *matrix_, later, counts);
  std::size_t size = 0;
  for (std::size_t i = 0; i < later.size(); ++i) {
    space.perfect().push_if(counts[i] == next.count, branches_[branch + 1 + i].rank);
    keys[size] = branch_key(counts[i], branch + 1 + i);
    size += counts[i] - space.min_count < next.count - space.min_count ? 1 : 0;
  }
  sort_keys(keys, size, sorted);

  next.matrix_ = matrix_;
  next.matrix_rows_ = matrix_rows_;
  if (size >= kLeastBranchesToCloseUp) {
    intersection_sizes(cover, *matrix_, passed, counts);
    next.slots_.clear();
    for (std::size_t i = 0; i < passed.size(); ++i) {
      if (counts[i] >= space.min_count) next.slots_.push_back(passed[i]);
    }
  } else {
    next.slots_.assign_range(passed);
  }
  next.outside_ = next.slots_.size();
  next.branches_.clear();
  for (std::size_t i = 0; i < size; ++i) {
    const Branch& old = branches_[key_place(sorted[i])];
    next.branches_.push_back({old.rank, old.slot, key_count(sorted[i])});
    next.slots_.push_back(old.slot);
  }
  next.look_ahead(space);
  if (next.branches.size() >= kLeastBranchesToCloseUp && 2 * padded_words(next.count) <= words)
    next.close_up();
  return &next;
}

void BitsetFrame::finish(std::size_t outside, std::span<const Branch> sorted, Workspace& space) {
  matrix_ = &own;
  matrix_rows_ = count;
  cover_.reshape(2, matrix_rows_);
  std::fill_n(cover_[0], cover_.words(), ~Word{0});
  outside_ = outside;
  slots_.resize(outside);
  std::ranges::iota(slots_, 0);
  branches_.assign_range(sorted);
  for (const Branch& branch : sorted) slots_.push_back(branch.slot);
  look_ahead(space);
}

void BitsetFrame::look_ahead(Workspace& space) {
  const Word* cover = cover_[0];
  std::uint64_t together = count;
  std::size_t first = branches_.size();
  for (; first > 0; --first) {
    together = intersect(cover, (*matrix_)[branches_[first - 1].slot], cover_[1], matrix_->words());
    cover = cover_[1];
    if (together < space.min_count) break;
  }
  wanted = false;
  if (first > 0) {
    branches = std::span(branches_).first(first + 1);
    return;
  }
  branches = {};
  if (extends(cover, space)) return;
  wanted = true;
  count = together;
  for (const Branch& branch : branches_) space.perfect().push(branch.rank);
}

// The items passed last are the most common, so they are tried first.
bool BitsetFrame::extends(const Word* cover, Workspace& space) const {
  std::array<std::uint32_t, kOutsideBatch> counts{};
  for (std::size_t end = outside_; end > 0;) {
    const std::size_t size = std::min(end, kOutsideBatch);
    end -= size;
    intersection_sizes(cover, *matrix_, std::span(slots_).subspan(end, size), counts.data());
    space.work += size * matrix_->words() / 8;
    if (std::ranges::max(counts) >= space.min_count) return true;
  }
  return false;
}

void BitsetFrame::close_up() {
  keep_covered(cover_[0], count, *matrix_, slots_, own);
  matrix_ = &own;
  matrix_rows_ = count;
  cover_.reshape(2, matrix_rows_);
  std::fill_n(cover_[0], cover_.words(), ~Word{0});
  std::ranges::iota(slots_, 0);
  for (std::size_t i = 0; i < branches_.size(); ++i)
    branches_[i].slot = static_cast<std::uint32_t>(outside_ + i);
}

}  // namespace fb
