#include "bound/interior/estimate.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "bound/session.h"
#include "model/truth_table.h"
#include "random_marginals.h"

namespace fb {
namespace {

using testing::RandomMarginals;

std::optional<double> estimate_of(const Source& source, const Quantity& query) {
  const Quantity* asked = &query;
  return estimate(setting_for(source, true), list_of(source.facts()), {&asked, 1}, Budget::kUnlimited,
                  Run())[0];
}

std::optional<double> estimate_of(const std::string& facts, const std::string& query) {
  const Source source(parse_facts(facts, "facts", Run()));
  return estimate_of(source, bind_names(parse_quantity(query), query, [&](const Name& name) {
                       return find_atom(source.schema(), name).value();
                     }));
}

// Plain iterative scaling on every possible row. A range may hand back what it was given before (Dykstra).
// Only for facts on one formula each. Nothing unless it settles.
std::optional<double> by_scaling(const Problem& problem, const Quantity& query) {
  CellGrid grid;
  for (std::uint32_t attribute = 0; attribute < problem.schema().size(); ++attribute) {
    grid.axes.push_back({attribute, std::vector<std::uint32_t>(problem.schema()[attribute].domain_size())});
    std::iota(grid.axes.back().values.begin(), grid.axes.back().values.end(), 0);
  }
  TruthTables tables(grid);
  std::vector<double> weights(static_cast<std::size_t>(grid.size()), 1);
  const auto support = [&](const Formula& formula) {
    double sum = 0;
    tables.for_each_cell(formula, [&](std::uint32_t cell) { sum += weights[cell]; });
    return sum;
  };
  std::vector<double> factors(problem.constraints().size(), 1);
  double largest_change = 1;
  for (int pass = 0; pass < 1500 && largest_change > 1e-8; ++pass) {
    largest_change = 0;
    for (std::size_t k = 0; k < factors.size(); ++k) {
      const auto& [form, range, fact, rate] = *problem.constraints()[k];
      if (form.size() > 1) return std::nullopt;
      const double now = support(form[0].formula);
      if (now == 0) continue;
      const double wanted = std::clamp(now / factors[k], range.lower.value_or(0).to_double(),
                                       range.upper.value_or(INT64_MAX).to_double());
      tables.for_each_cell(form[0].formula, [&](std::uint32_t cell) { weights[cell] *= wanted / now; });
      factors[k] *= wanted / now;
      largest_change = std::max(largest_change, std::abs(wanted - now));
    }
  }
  if (largest_change > 1e-8) return std::nullopt;
  double value = 0;
  for (const Term& term : query.terms)
    value += term.coefficient.to_double() * support(term.formula & query.condition.value_or(Formula()));
  const double condition = query.condition ? support(*query.condition) : 1;
  return condition > 1e-3 ? std::optional(value / condition) : std::nullopt;
}

TEST(Estimate, AgreesWithIterativeScaling) {
  int compared = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    RandomMarginals facts(seed, {.loose_total = false, .most_attributes = 5});
    const std::string text = facts.query(true);
    const Quantity query = facts.quantity(text);
    const std::optional<double> plain = by_scaling(facts.problem(), query);
    if (!plain) continue;
    ++compared;
    EXPECT_NEAR(estimate_of(facts.source(), query).value_or(-1e9), *plain, 1e-4 * (1 + std::abs(*plain)))
        << seed << ": " << text;
  }
  EXPECT_GT(compared, 50);
}

TEST(Estimate, IsWithinTheIntervalForEveryKindOfFact) {
  for (unsigned seed = 1000; seed < 1200; ++seed) {
    RandomMarginals facts(seed, {.loose_total = false});
    const Quantity query = facts.quantity(facts.query(false));
    const Quantity* asked = &query;
    const fb::Run run;
    Budget budget(run, Budget::kUnlimited);
    const Interval interval = Session(facts.problem(), {&asked, 1}, {}, budget).interval(0, {}, budget);
    const double value = estimate_of(facts.source(), query).value_or(-1e9);
    EXPECT_GE(value, interval.lower.bound.value().to_double() - 1e-4) << seed;
    EXPECT_LE(value, interval.upper.bound.value().to_double() + 1e-4) << seed;
  }
}

TEST(Estimate, HasTheValuesThatTheoryGives) {
  const auto expect = [](const std::string& facts, const std::string& query, double value) {
    EXPECT_NEAR(estimate_of(facts, query).value_or(-1), value, 1e-5) << facts << ": " << query;
  };
  expect("a: 0.3\nb: 0.6", "a & b", 0.18);
  expect("a: 0.5\nb: 0.4\nc: 0.5\na & b: 0.3\nb & c: 0.1", "a & b & c", 0.3 * 0.1 / 0.4);
  expect("a: 0.1..0.3\nb: 0.4..0.9", "a & b", 0.15);
  expect("b: 0.5\na given b: 0.8", "a", 0.65);
  expect("b: 0.5\na given b: 0.8", "b given a", 0.4 / 0.65);
  expect("attribute x in {p, q, r, s, t}\nx=p: 0.2", "x=q", 0.2);
  expect("total: 90..110\na: 10", "!a", 90);
  // No marginal shows that the rows with none or all of the three are empty.
  expect("total: 6\na: 3\nb: 3\nc: 3\na & b: 1\na & c: 1\nb & c: 1\nd: 3", "a & !b & !c & d", 0.5);
}

TEST(Estimate, IsMissingWhereItHasNoMeaning) {
  EXPECT_EQ(estimate_of("a: 10\nb: 20", "a & b"), std::nullopt);
  EXPECT_EQ(estimate_of("a: 0.5\nb: 0", "a given b"), std::nullopt);
  EXPECT_EQ(estimate_of("a: 0.6\nb: 0.6\na & b: 0..0.1", "a"), std::nullopt);
}

}  // namespace
}  // namespace fb
