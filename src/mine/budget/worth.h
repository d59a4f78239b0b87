// What it is worth to store an itemset whose subsets are stored, in rows of interval width saved.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/bitset.h"
#include "mine/ranking.h"

namespace fb {

// For each query that a summary should serve, the items that it names.
using Workload = std::vector<std::vector<Item>>;

// What a set's subsets say of its count, and how far off that is. All in rows.
struct Prospect {
  // Between the bounds of the rules.
  double gap = 0;
  double expected = 0;
  double surprise = 0;
};

class Worth {
 public:
  // `ranking` must outlive it.
  Worth(const Ranking& ranking, const Workload& workload);

  [[nodiscard]] double of_item(Rank rank) const;
  // For two or more ranks. Never falls as a member of `prospect` rises.
  [[nodiscard]] double of_set(std::span<const Rank> set, const Prospect& prospect) const;
  // At least of_set() for this item with any partner of the given grade.
  [[nodiscard]] double of_any_pair(Rank rank, std::size_t partner_grade, const Prospect& prospect) const;

  // As Summary::grades, and at most kWorstGrade for an item.
  static constexpr std::uint8_t kWorstGrade = 15;
  [[nodiscard]] std::uint8_t grade(Rank rank) const { return grades_[rank]; }
  [[nodiscard]] std::size_t grade(std::span<const Rank> set) const;

 private:
  [[nodiscard]] double unasked(std::size_t size, std::size_t grade, const Prospect& prospect) const;
  // The chance that the next query names the whole set.
  [[nodiscard]] double demand(std::span<const Rank> set) const;

  const Ranking& ranking_;
  std::size_t queries_;
  // By rank: the share of the queries that name it, and, if any do, its place in `askers_`.
  std::vector<double> shares_;
  std::vector<std::uint32_t> places_;
  std::vector<std::uint8_t> grades_;
  // The queries that name each item.
  BitMatrix askers_;
};

}  // namespace fb
