// Dense rows as bit masks of their items, for frequent and closed sets. Rows with the same branches merge
// into one with a weight, so a frame with k branches has at most about 2^k rows however large the data. A
// merged row keeps the outside items that all its rows had, which is all that the test for closure needs.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "kernels/masks.h"
#include "mine/depth/frame.h"

namespace fb {

// Rows of any number of words, stored one word of every row at a time.
class MaskTable {
 public:
  // What it held is lost.
  void reshape(std::size_t words, std::size_t rows) {
    words_ = words;
    size = rows;
    stride_ = rows + kMaskSlack;
    data_.make_room((words + 1) * stride_);
  }

  [[nodiscard]] std::size_t words() const { return words_; }
  // The kernels take one kind of pointer for reading and for writing.
  [[nodiscard]] MaskRows word(std::size_t w) const {
    Word* const weights = const_cast<Word*>(data_.data());  // NOLINT(cppcoreguidelines-pro-type-const-cast)
    return {weights + (w + 1) * stride_, weights, size};
  }

  std::size_t size = 0;

 private:
  Buffer<Word> data_;
  std::size_t words_ = 0;
  std::size_t stride_ = 0;
};

class FrameOfMasks : public Frame {
 public:
  // Once `rows` is filled. The branches' slots are bits, and every other bit is outside.
  virtual void finish(std::span<const Branch> sorted, Workspace& space) = 0;

  MaskTable rows;
};

// At most 64 items are left.
class MaskFrame final : public FrameOfMasks {
 public:
  static constexpr Kind kKind = Kind::masks;

  const Frame* open(std::size_t branch, Workspace& space) const override;
  [[nodiscard]] Kind kind() const override { return kKind; }
  void finish(std::span<const Branch> sorted, Workspace& space) override;

 private:
  void adopt_branches(std::size_t size, Workspace& space);

  std::array<Branch, kWordBits> branches_;
  // By branch, the bits of the branches after it.
  std::array<Word, kWordBits> later_;
  // The bits of X and its perfect items.
  Word members_ = 0;
};

// More than 64 items are left. Each step drops the bits that no longer matter.
class WideMaskFrame final : public FrameOfMasks {
 public:
  static constexpr Kind kKind = Kind::wide_masks;

  const Frame* open(std::size_t branch, Workspace& space) const override;
  [[nodiscard]] Kind kind() const override { return kKind; }
  void finish(std::span<const Branch> sorted, Workspace& space) override;

 private:
  std::vector<Branch> branches_;
};

// The frame of `items` bits that suits, after fill(MaskTable&) has set its rows, which start with no bits.
template <class Fill>
Frame& make_mask_frame(std::size_t items, std::size_t rows, std::span<const Branch> sorted, Workspace& space,
                       Fill fill) {
  FrameOfMasks& frame = items <= kWordBits ? static_cast<FrameOfMasks&>(space.next_frame<MaskFrame>())
                                           : space.next_frame<WideMaskFrame>();
  // The spare word takes the bits that are left out.
  const std::size_t words = (items + kWordBits - 1) / kWordBits;
  frame.rows.reshape(words + 1, rows);
  std::fill(frame.rows.word(0).masks, frame.rows.word(words).masks, 0);
  fill(frame.rows);
  frame.rows.reshape(words, rows);
  frame.finish(sorted, space);
  return frame;
}

// Finds equal rows by hashing, with no probing and no clearing: a stale or overwritten entry only leaves two
// rows unmerged.
struct MergeTable final : Scratch {
  static constexpr Frame::Kind kKind = Frame::Kind::masks;
  static constexpr Word kMultiplier = 0x9E3779B97F4A7C15;

  // Returns the shift that turns a hash into a place.
  unsigned prepare(std::size_t rows) {
    const auto bits = static_cast<unsigned>(std::bit_width(rows)) + 2;
    if (places.size() < std::size_t{1} << bits) places.resize(std::size_t{1} << bits);
    return kWordBits - bits;
  }

  std::vector<std::uint32_t> places;
};

}  // namespace fb
