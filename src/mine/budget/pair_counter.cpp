#include "mine/budget/pair_counter.h"

#include <functional>
#include <utility>

namespace fb {
namespace {

// Adds the pairs that no row has, since a count of 0 can be worth storing. Sparse data has too many to list,
// but their worth and expected count fall with the commoner item's count. So in each grade the list ends with
// the first that is out of reach, which stands for the rest in the tolerance.
class PairCounter final : public Counter {
 public:
  PairCounter(std::unique_ptr<Counter> rows, const Contest& contest, const Entrants& entrants)
      : rows_(std::move(rows)), contest_(contest), entrants_(entrants) {}

  void count_pairs(Rank first, std::vector<Rank>& partners, std::vector<std::uint64_t>& counts) override {
    if (first < contest_.first_paired) return;
    met_.clear();
    met_counts_.clear();
    rows_->count_pairs(first, met_, met_counts_);
    unmet_.clear();
    for (std::size_t grade = 0; grade < entrants_.size(); ++grade) list_unmet(first, grade);
    std::ranges::sort(unmet_);
    std::size_t next = 0;
    const auto take_met_below = [&](Rank end) {
      for (; next < met_.size() && met_[next] < end; ++next) {
        if (!matters(first, met_[next], met_counts_[next])) continue;
        partners.push_back(met_[next]);
        counts.push_back(met_counts_[next]);
      }
    };
    for (const Rank partner : unmet_) {
      take_met_below(partner);
      partners.push_back(partner);
      counts.push_back(0);
    }
    take_met_below(kNoRank);
  }

  void count(std::span<const Rank> prefix, std::span<const Rank> partners, std::span<const Rank> candidates,
             std::uint64_t* counts) override {
    rows_->count(prefix, partners, candidates, counts);
  }

 private:
  // Most pairs of sparse data can be neither stored nor the furthest from their expected count.
  bool matters(Rank first, Rank partner, std::uint64_t count) {
    const Ranking& ranking = contest_.ranking;
    const std::uint64_t own = ranking.counts[first];
    const std::uint64_t expected = (own * ranking.counts[partner] + ranking.rows - 1) / ranking.rows;
    const Summary::Tolerance off{expected - std::min(expected, count), count - std::min(expected, count)};
    const Prospect prospect{static_cast<double>(own), static_cast<double>(expected),
                            static_cast<double>(off.below + off.above)};
    const std::size_t grade = contest_.worth.grade(partner);
    if (key_of_worth(contest_.worth.of_any_pair(first, grade, prospect)) > contest_.cutoff.key()) return true;
    if (!contest_.cutoff.settled()) return false;
    Summary::Tolerance& reported = reported_.at(contest_.worth.grade(first) + grade);
    if (off.below <= reported.below && off.above <= reported.above) return false;
    if (std::ranges::binary_search(entrants_[grade], partner, std::greater()) &&
        !contest_.exclusive(first, partner))
      widen(reported, off);
    return true;
  }

  void list_unmet(Rank first, std::size_t grade) {
    const auto own = static_cast<double>(contest_.ranking.counts[first]);
    for (const Rank partner : entrants_[grade]) {
      if (partner <= first) return;
      if (contest_.exclusive(first, partner) || std::ranges::binary_search(met_, partner)) continue;
      unmet_.push_back(partner);
      const double chance = contest_.chance_count(first, partner);
      const double worth =
          contest_.worth.of_any_pair(first, grade, {own, chance + 1, chance < 1 ? chance : chance + 1});
      if (key_of_worth(worth) <= contest_.cutoff.key()) return;
    }
  }

  std::unique_ptr<Counter> rows_;
  const Contest& contest_;
  const Entrants& entrants_;
  // By grade, what the pairs already handed on will add to the tolerance.
  std::array<Summary::Tolerance, 2 * Worth::kWorstGrade + 1> reported_{};
  std::vector<Rank> unmet_;
  std::vector<Rank> met_;
  std::vector<std::uint64_t> met_counts_;
};

}  // namespace

std::unique_ptr<Counter> count_pairs_that_matter(std::unique_ptr<Counter> rows, const Contest& contest,
                                                 const Entrants& entrants) {
  return std::make_unique<PairCounter>(std::move(rows), contest, entrants);
}

}  // namespace fb
