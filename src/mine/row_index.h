#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/run.h"
#include "kernels/bitset.h"
#include "mine/ranking.h"

namespace fb {

// The rows of each frequent item: a bitset for a common item, and a list for a rare one.
class RowIndex {
 public:
  RowIndex(const Dataset& data, const Ranking& ranking, const Run& run);

  // Ranks from this one on are common.
  [[nodiscard]] Rank first_common() const { return first_common_; }
  // By rank - first_common().
  [[nodiscard]] const BitMatrix& common() const { return common_; }

  // Calls visit(row, rank) for each higher rank in each row of a rare item. Its rows are numbered from 0.
  template <class Visit>
  void for_each_later(Rank rare, Visit visit) const {
    constexpr std::size_t kAhead = 8;
    const std::uint32_t* places = places_.data() + list_starts_[rare];
    const std::size_t rows = list_starts_[rare + 1] - list_starts_[rare];
    for (std::size_t row = 0; row < rows; ++row) {
      if (row + kAhead < rows) __builtin_prefetch(&entries_[places[row + kAhead]]);
      for (const Rank* rank = &entries_[places[row]]; *rank != kNoRank; ++rank) visit(row, *rank);
    }
  }

 private:
  void fill_bitsets(const Dataset& data, const Ranking& ranking, const Run& run);
  void fill_lists(const Dataset& data, const Ranking& ranking);

  Rank first_common_;
  BitMatrix common_;
  // Each row's ranks, rising, then kNoRank.
  Buffer<Rank> entries_;
  // For each rare item in turn, the places in entries_ that follow it.
  Buffer<std::uint32_t> places_;
  std::vector<std::uint32_t> list_starts_;
};

}  // namespace fb
