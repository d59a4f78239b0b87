// Dense rows as one bitset for each item, for maximal sets, whose test needs the true counts of outside items
// and so cannot merge rows. If X with its last few branches is frequent, the branches among those lead to
// nothing maximal (the look-ahead of Bayardo's Max-Miner, 1998). Bitsets are closed up as X grows rarer, as
// in MAFIA (Burdick, Calimlim and Gehrke, 2001).
#pragma once

#include <vector>

#include "kernels/bitset.h"
#include "mine/depth/frame.h"

namespace fb {

class BitsetFrame final : public Frame {
 public:
  static constexpr Kind kKind = Kind::bitsets;

  const Frame* open(std::size_t branch, Workspace& space) const override;
  [[nodiscard]] Kind kind() const override { return kKind; }

  // Once `own` and `count` are filled. The first `outside` bitsets are those of outside items, and the
  // branches' slots name the others.
  void finish(std::size_t outside, std::span<const Branch> sorted, Workspace& space);

  BitMatrix own;

 private:
  void look_ahead(Workspace& space);
  void close_up();
  [[nodiscard]] bool extends(const Word* cover, Workspace& space) const;

  // `own`, or that of an earlier frame.
  const BitMatrix* matrix_ = nullptr;
  std::size_t matrix_rows_ = 0;
  // The rows of X, and two spare bitsets.
  BitMatrix cover_;
  // The outside items, the one passed last at the end, and then the branches.
  std::vector<std::uint32_t> slots_;
  std::size_t outside_ = 0;
  std::vector<Branch> branches_;
};

}  // namespace fb
