#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/binary.h"
#include "base/run.h"
#include "mine/levels/counter.h"
#include "mine/parts/pair_sums.h"
#include "mine/parts/question.h"

namespace fb {

// One of several equal shares of an answer, which different machines can add up.
struct Shard {
  std::size_t number = 0;
  std::size_t of = 1;
};

// The answer to a Question, which must outlive it, as it adds up over chunks of rows or over other answers.
class Tally {
 public:
  // `memory` is for the pairs.
  explicit Tally(const Question& question, std::uint64_t memory = UINT64_MAX);

  [[nodiscard]] const Question& question() const { return question_; }
  // Whether the question names it.
  [[nodiscard]] bool needs(Rank rank) const { return needed_[rank]; }

  // Counts packed rows, whose item i is ranks[i]; kNoRank for those that are not needed. Threads may count at
  // the same time.
  void count(std::string_view packed, std::span<const Rank> ranks, const Run& run);

  // Leaves out counts below `least`, which is 1 or more.
  void write(Shard shard, std::uint64_t least, BinaryWriter& out) const;
  void add(BinaryReader& in);

  [[nodiscard]] const PairSums& pairs() const { return pairs_; }
  // By number of the set.
  [[nodiscard]] std::vector<std::uint64_t>& set_counts() { return set_counts_; }

 private:
  // The broods with one first rank, and all their other ranks.
  struct Group {
    std::span<const AskedSets::Brood> broods;
    std::vector<Rank> partners;
  };

  void count_pairs(Counter& counter, const Ranking& local, std::uint64_t copies, const Run& run);
  void count_sets(Counter& counter, const Ranking& local, std::uint64_t copies, const Run& run);

  const Question& question_;
  std::vector<Group> groups_;
  std::vector<bool> needed_;
  std::size_t smallest_size_;
  PairSums pairs_;
  std::vector<std::uint64_t> set_counts_;
};

}  // namespace fb
