#pragma once

#include <cstdint>

#include "base/run.h"
#include "kernels/bitset.h"
#include "mine/ranking.h"
#include "mine/row_lists.h"

namespace fb {

// The rows of each frequent item: a bitset for a common item, and a list for a rare one.
class RowIndex {
 public:
  RowIndex(const Dataset& data, const Ranking& ranking, const Run& run);

  // Ranks from this one on are common.
  [[nodiscard]] Rank first_common() const { return first_common_; }
  // By rank - first_common(). One more holds the rows with any rare item.
  [[nodiscard]] const BitMatrix& common() const { return common_; }

  // Only for rare items. Its items are ranks, and each row is seen from after the item.
  [[nodiscard]] const RowLists& lists() const { return lists_; }

 private:
  void fill_bitsets(const Dataset& data, const Ranking& ranking, const Run& run);
  void fill_lists(const Dataset& data, const Ranking& ranking);

  Rank first_common_;
  BitMatrix common_;
  RowLists lists_;
};

}  // namespace fb
