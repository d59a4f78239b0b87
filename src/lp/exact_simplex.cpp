#include "lp/exact_simplex.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "lp/linear_system.h"

namespace fb {
namespace {

class ExactSimplex {
 public:
  ExactSimplex(const Program& program, std::vector<Place> basis, Budget& budget)
      : program_(program), places_(std::move(basis)), budget_(budget) {}

  Solution solve() && {
    const bool square = places_.size() == program_.variables() &&
                        std::cmp_equal(std::ranges::count(places_, Place::basic), program_.rows);
    std::optional<Fractions> values = square ? vertex() : std::nullopt;
    if (!values) {
      places_.assign(program_.rows, Place::basic);
      places_.resize(program_.variables(), Place::lower);
      values = vertex();
    }
    Solution solution;
    while (values && step(*values, solution)) values = vertex();
    return solution;
  }

 private:
  // Bland's rule, which cannot cycle, takes over after this many steps that go nowhere.
  static constexpr int kStallLimit = 10;

  // Makes one pivot, or records the end in `solution` and returns false.
  bool step(const Fractions& values, Solution& solution) {
    budget_.charge(20 * program_.entry_rows.size() + 50 * program_.variables());
    // While any limit is broken, the cost is the sum of the violations.
    std::vector<Integer> costs(program_.variables());
    bool feasible = true;
    for (std::size_t v = 0; v < costs.size(); ++v) {
      costs[v] = program_.limits[v].violation(values.numerators[v], values.denominator);
      feasible = feasible && costs[v].is_zero();
    }
    if (feasible) {
      std::ranges::copy(program_.cost, costs.begin() + static_cast<std::ptrdiff_t>(program_.rows));
      solution.point = columns_of(values);
    }
    std::optional<Fractions> y = multipliers(costs);
    if (!y) return false;
    const auto [entering, sign] = choose_entering(costs, *y);
    if (sign == 0) {
      solution.outcome = feasible ? Outcome::optimal : Outcome::infeasible;
      solution.bound = (feasible ? prove_bound : prove_contradiction)(program_, std::move(*y));
      ensure(solution.bound && (!feasible || solution.bound->value == program_.cost_of(columns_of(values))),
             "the multipliers of a final basis prove its result");
      return false;
    }
    std::vector<Integer> unit(program_.variables());
    unit[entering] = sign;
    const std::optional<Fractions> direction = complete(unit);
    if (!direction) return false;
    if (move(entering, values, *direction)) return true;
    ensure(feasible, "the sum of violations is bounded");
    solution.outcome = Outcome::unbounded;
    solution.ray = columns_of(*direction);
    return false;
  }

  [[nodiscard]] Fractions columns_of(const Fractions& values) const {
    return {{values.numerators.begin() + static_cast<std::ptrdiff_t>(program_.rows), values.numerators.end()},
            values.denominator};
  }

  std::optional<Fractions> vertex() {
    std::vector<Integer> nonbasic(program_.variables());
    for (std::size_t v = 0; v < nonbasic.size(); ++v) {
      if (places_[v] == Place::basic) continue;
      const Limits& limits = program_.limits[v];
      const bool upper = limits.upper && (places_[v] == Place::upper || !limits.lower);
      places_[v] = upper ? Place::upper : limits.lower ? Place::lower : Place::zero;
      nonbasic[v] = (upper ? limits.upper : limits.lower).value_or(0);
    }
    return complete(nonbasic);
  }

  // By row: its number among the nonbasic rows.
  [[nodiscard]] std::vector<std::uint32_t> number_nonbasic_rows() const {
    std::vector<std::uint32_t> numbers(program_.rows + 1);
    for (std::size_t i = 0; i < program_.rows; ++i)
      numbers[i + 1] = numbers[i] + (places_[i] == Place::basic ? 0 : 1);
    return numbers;
  }

  // The values of all variables, given those of the nonbasic ones.
  std::optional<Fractions> complete(const std::vector<Integer>& nonbasic) {
    const std::size_t rows = program_.rows;
    const std::vector<std::uint32_t> numbers = number_nonbasic_rows();
    const std::vector<Integer> known = program_.row_values(std::span(nonbasic).subspan(rows));
    std::vector<Equation> equations(numbers.back());
    for (std::size_t i = 0; i < rows; ++i) {
      if (places_[i] != Place::basic) equations[numbers[i]].value = nonbasic[i] - known[i];
    }
    std::vector<std::size_t> unknowns;
    for (std::size_t j = 0; j < program_.columns(); ++j) {
      if (places_[rows + j] != Place::basic) continue;
      program_.for_each_entry(j, [&](std::uint32_t i, const Integer& value) {
        if (places_[i] != Place::basic) equations[numbers[i]].terms.emplace_back(unknowns.size(), value);
      });
      unknowns.push_back(j);
    }
    const auto solved = solve_exactly(std::move(equations), budget_);
    if (!solved) return std::nullopt;
    std::vector<Rational> x(nonbasic.begin() + static_cast<std::ptrdiff_t>(rows), nonbasic.end());
    for (std::size_t k = 0; k < unknowns.size(); ++k) x[unknowns[k]] = (*solved)[k];
    Fractions values = Fractions::from(x);
    const std::vector<Integer> sums = program_.row_values(values.numerators);
    values.numerators.insert(values.numerators.begin(), sums.begin(), sums.end());
    return values;
  }

  // The multipliers that give every basic column a reduced cost of 0.
  std::optional<Fractions> multipliers(const std::vector<Integer>& costs) {
    const std::size_t rows = program_.rows;
    const std::vector<std::uint32_t> numbers = number_nonbasic_rows();
    std::vector<Equation> equations;
    for (std::size_t j = 0; j < program_.columns(); ++j) {
      if (places_[rows + j] != Place::basic) continue;
      Equation& equation =
          equations.emplace_back(Equation{{}, costs[rows + j] + program_.column_dot(j, costs)});
      program_.for_each_entry(j, [&](std::uint32_t i, const Integer& value) {
        if (places_[i] != Place::basic) equation.terms.emplace_back(numbers[i], value);
      });
    }
    const auto solved = solve_exactly(std::move(equations), budget_);
    if (!solved) return std::nullopt;
    std::vector<Rational> y(rows);
    for (std::size_t i = 0; i < rows; ++i)
      y[i] = places_[i] == Place::basic ? Rational(-costs[i]) : (*solved)[numbers[i]];
    return Fractions::from(y);
  }

  // The variable and the way it moves, which is 0 if none lowers the cost.
  [[nodiscard]] std::pair<std::size_t, int> choose_entering(const std::vector<Integer>& costs,
                                                            const Fractions& y) const {
    std::pair<std::size_t, int> best{0, 0};
    Integer largest;
    for (std::size_t v = 0; v < places_.size(); ++v) {
      if (places_[v] == Place::basic || program_.limits[v].fixed()) continue;
      const Integer cost =
          v < program_.rows ? y.numerators[v]
                            : costs[v] * y.denominator - program_.column_dot(v - program_.rows, y.numerators);
      if (places_[v] == (cost.sign() < 0 ? Place::upper : Place::lower) || cost.abs() <= largest) continue;
      best = {v, -cost.sign()};
      largest = cost.abs();
      if (stalled_ >= kStallLimit) break;
    }
    return best;
  }

  // Goes along `direction` to the first limit that is met. False if there is none.
  bool move(std::size_t entering, const Fractions& values, const Fractions& direction) {
    std::optional<Rational> shortest;
    std::pair<std::size_t, Place> leaving;
    for (std::size_t v = 0; v < places_.size(); ++v) {
      const int sign = direction.numerators[v].sign();
      const Limits& limits = program_.limits[v];
      const int violation = sign == 0 ? 0 : limits.violation(values.numerators[v], values.denominator);
      if (sign == violation) continue;
      const bool upper = (violation != 0 ? violation : sign) > 0;
      const std::optional<Integer>& end = upper ? limits.upper : limits.lower;
      if (!end) continue;
      Rational length(*end * values.denominator - values.numerators[v], direction.numerators[v]);
      if (shortest && *shortest <= length) continue;
      shortest = std::move(length);
      leaving = {v, upper ? Place::upper : Place::lower};
    }
    if (!shortest) return false;
    stalled_ = shortest->is_zero() ? stalled_ + 1 : 0;
    places_[entering] = Place::basic;
    places_[leaving.first] = leaving.second;
    return true;
  }

  const Program& program_;
  std::vector<Place> places_;
  Budget& budget_;
  int stalled_ = 0;
};

}  // namespace

Solution exact_simplex(const Program& program, std::vector<Place> basis, Budget& budget) {
  return ExactSimplex(program, std::move(basis), budget).solve();
}

}  // namespace fb
