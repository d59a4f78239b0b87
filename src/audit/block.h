#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "audit/clusters.h"
#include "base/random.h"
#include "lp/lp_solver.h"

namespace fb {

// Free variables that rows tie together, and what is known of some sums of them. Every whole solution that
// turns up counts for all of the sums, and every bound that is proved stays in the program.
class Block {
 public:
  using Point = std::shared_ptr<const Fractions>;

  // One end of a sum. For the upper end, all is about minus the sum.
  struct End {
    std::optional<Integer> proved{};
    std::optional<Integer> reached{};
    Point point{};
    bool endless = false;
    // The most work that a search has had without closing it.
    std::int64_t tried = 0;

    [[nodiscard]] bool closed() const { return endless || (reached && reached == proved); }
  };
  // An end of the sum with this number.
  struct Aim {
    std::size_t sum;
    bool upper;
  };

  // The variables are numbered from 0.
  Block(std::vector<Limits> limits, std::vector<LimitedSum> rows);

  // The number of a sum with these primitive terms, which is watched from now on.
  std::size_t watch(Terms terms);
  // Stops watching sums that were only wanted once. Numbers change.
  void forget_if_crowded();
  [[nodiscard]] const End& end(Aim aim) const { return sums_[aim.sum].ends[aim.upper ? 1 : 0]; }
  [[nodiscard]] bool has_point() const { return !points_.empty(); }
  [[nodiscard]] bool infeasible() const { return infeasible_; }

  // Each search may spend `work` beyond its fractional solution.
  void find_point(std::int64_t work, Budget& budget);
  // Until the end is closed, or `enough` says so after a new solution.
  void close(Aim aim, const std::function<bool()>& enough, std::int64_t work, Budget& budget);
  // One solution that goes far towards many of the aims at once.
  void sweep(std::span<const Aim> aims, Budget& budget);

 private:
  struct Watched {
    const Terms* terms;
    // The program's variable for it, if it is a row or a column.
    std::optional<std::size_t> variable;
    std::array<End, 2> ends{};
  };

  [[nodiscard]] std::optional<std::size_t> variable_of(const Terms& terms) const;
  LpSolver& solver();
  static void observe(Watched& sum, const Point& point);
  void record(const Fractions& x, Budget& budget);
  void learn(Aim aim, const Integer& bound);
  [[nodiscard]] std::vector<Integer> cost_of(Aim aim) const;
  // The first whole solution that turns up on the way down the cost, among those that agree with `base`
  // outside a neighbourhood of the seeds. With `to_the_end`, the cheapest that a short search finds.
  void search_near(const Variables& seeds, const Fractions& base, const std::vector<Integer>& cost,
                   bool to_the_end, Budget& budget);
  void find_point_near_vertex(Budget& budget);
  void close_locally(Aim aim, const std::function<bool()>& enough, Budget& budget);

  std::vector<Limits> limits_;
  // In rising order of terms.
  std::vector<LimitedSum> rows_;
  std::unique_ptr<LpSolver> solver_;
  // Only if they are worthwhile.
  std::optional<Clusters> clusters_;
  // The most work that the search for a first solution has had.
  std::int64_t tried_ = 0;
  std::map<Terms, std::size_t> numbers_;
  std::vector<Watched> sums_;
  std::size_t watched_terms_ = 0;
  // The latest solutions, for sums that are watched later.
  std::deque<Point> points_;
  bool infeasible_ = false;
  Random random_;
};

}  // namespace fb
