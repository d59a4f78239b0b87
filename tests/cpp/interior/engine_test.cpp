#include <gtest/gtest.h>

#include "bound/claim.h"
#include "bound/session.h"
#include "random_marginals.h"
#include "verify/verify.h"

namespace fb {
namespace {

using testing::RandomMarginals;

Interval solve(const Problem& problem, const Quantity& query, EngineKind kind, const Demand& demand,
               std::int64_t work = Budget::kUnlimited, unsigned threads = 1) {
  const Run run({.threads = threads});
  Budget budget(run, work);
  const Quantity* asked = &query;
  return Session(problem, {&asked, 1}, {kind}, budget).interval(0, demand, budget);
}

void expect_proved(const Source& source, const Problem& problem, const Argument& argument,
                   const std::optional<Conclusion>& conclusion) {
  ASSERT_EQ(argument.size(), 1);
  const Proof proof{source.unit() == Unit::count, {make_claim(problem, argument, conclusion).value()}};
  EXPECT_EQ(objection_to(proof, source, Run()).value_or(""), "");
}

void expect_fits(const Problem& problem, const Population& witness) {
  for (const Rational& weight : witness.weights) EXPECT_GT(weight.sign(), 0);
  for (const Constraint* constraint : problem.constraints())
    EXPECT_TRUE(constraint->range.holds(witness.value_of(constraint->form)));
}

// Calls check(facts, problem, query, truth) on seeded cases.
template <class Check>
void for_each_case(unsigned first_seed, unsigned count, RandomMarginals::Mix mix, bool rates, Check check) {
  for (unsigned seed = first_seed; seed < first_seed + count && !::testing::Test::HasFailure(); ++seed) {
    RandomMarginals facts(seed, mix);
    const std::string text = facts.query(rates);
    SCOPED_TRACE(fmt::format("seed {}: {}\n{}", seed, text, facts.text()));
    const Problem problem = facts.problem();
    const Quantity query = facts.quantity(text);
    check(facts, problem, query, solve(problem, query, EngineKind::listed, {}));
  }
}

// Calls check(our end, the true one, whether it is the upper).
template <class Check>
void for_each_end(const Interval& ours, const Interval& truth, Check check) {
  check(ours.lower, truth.lower, false);
  check(ours.upper, truth.upper, true);
}

TEST(InteriorEngine, IsTightToThePrintedDigitsWithAProof) {
  for_each_case(0, 250, {}, false, [](auto& facts, auto& problem, auto& query, const Interval& truth) {
    const Interval ours = solve(problem, query, EngineKind::interior_point, {.argument = true});
    ASSERT_FALSE(ours.contradiction);
    for_each_end(ours, truth, [&](const End& end, const End& real, bool upper) {
      EXPECT_TRUE(end.tight);
      ASSERT_EQ(end.bound.has_value(), real.bound.has_value());
      if (!end.bound) return;
      const int outward = upper ? 1 : -1;
      EXPECT_GE(((*end.bound - *real.bound) * outward).sign(), 0);
      EXPECT_LT((*end.bound - *real.bound).abs().to_double(), 1e-6);
      EXPECT_GE(((*real.bound - end.reached.value()) * outward).sign(), 0);
      expect_proved(facts.source(), problem, end.argument, Conclusion{&query, upper, *end.bound});
    });
  });
}

TEST(InteriorEngine, FindsTheVeryOptimumAndWritesItsWitness) {
  for_each_case(100'000, 150, {}, true, [](auto& facts, auto& problem, auto& query, const Interval& truth) {
    const Interval ours =
        solve(problem, query, EngineKind::interior_point, {.witness = true, .argument = true});
    EXPECT_EQ(ours.condition, truth.condition);
    for_each_end(ours, truth, [&](const End& end, const End& real, bool upper) {
      // With no total, a rate that is reached may also be only approached, from another start.
      EXPECT_TRUE(end.tight == real.tight || (query.condition && problem.total() == nullptr));
      ASSERT_EQ(end.bound, real.bound);
      if (!end.bound || !end.tight) return;
      expect_fits(problem, end.witness.value());
      EXPECT_TRUE(query.condition || end.witness->value_of(query.terms) == end.bound);
      expect_proved(facts.source(), problem, end.argument, Conclusion{&query, upper, *end.bound});
    });
  });
}

TEST(InteriorEngine, ProvesEveryContradiction) {
  int contradictions = 0;
  for_each_case(200'000, 200, {.errors = true}, false,
                [&](auto& facts, auto& problem, auto& query, const Interval& truth) {
                  const Interval ours = solve(problem, query, EngineKind::interior_point, {.argument = true});
                  ASSERT_EQ(ours.contradiction.has_value(), truth.contradiction.has_value());
                  if (!ours.contradiction) return;
                  ++contradictions;
                  expect_proved(facts.source(), problem, *ours.contradiction, std::nullopt);
                });
  EXPECT_GT(contradictions, 30);
}

TEST(InteriorEngine, IsSoundWhereverItStops) {
  int halfway = 0;
  for_each_case(300'000, 60, {}, false, [&](auto& facts, auto& problem, auto& query, const Interval& truth) {
    for (std::int64_t work = 5000 + facts.below(5000); work < 3'000'000; work *= 2) {
      const Interval ours =
          solve(problem, query, EngineKind::interior_point, {.exact = work % 3 == 0, .argument = true}, work);
      ASSERT_FALSE(ours.contradiction);
      for_each_end(ours, truth, [&](const End& end, const End& real, bool upper) {
        if (!end.bound) return;
        EXPECT_GE(((*end.bound - real.bound.value()) * (upper ? 1 : -1)).sign(), 0);
        EXPECT_TRUE(!end.tight || (*end.bound - *real.bound).abs().to_double() < 1e-4);
        if (end.tight || end.bound->is_whole()) return;
        ++halfway;
        expect_proved(facts.source(), problem, end.argument, Conclusion{&query, upper, *end.bound});
      });
    }
  });
  EXPECT_GT(halfway, 20);
}

// A chain of pairs, whose bounds are known, and a formula that has too many features to expand.
TEST(InteriorEngine, GivesTheSameOnAnyNumberOfThreads) {
  constexpr int kAttributes = 18;
  std::string text = "total: 1000\n";
  std::string any = "x0";
  for (int a = 1; a < kAttributes; ++a) {
    text += fmt::format("x{}: {}\nx{} & x{}: {}\n", a, 40 + a, a - 1, a, 10 + a % 3);
    any += fmt::format(" | x{}", a);
  }
  const Source source(parse_facts(text + "x0: 40\n" + any + ": 300..400\n", "facts", fb::Run()));
  const Problem problem(setting_for(source, true), list_of(source.facts()));
  const Quantity query = bind_names(
      parse_quantity(any), any, [&](const Name& name) { return find_atom(source.schema(), name).value(); });
  const Interval alone = solve(problem, query, EngineKind::interior_point, {.argument = true});
  const Interval shared =
      solve(problem, query, EngineKind::interior_point, {.argument = true}, Budget::kUnlimited, 4);
  EXPECT_EQ(alone.upper.bound, 400);
  for_each_end(alone, shared, [&](const End& end, const End& other, bool) {
    EXPECT_TRUE(end.tight);
    EXPECT_EQ(end.bound, other.bound);
    EXPECT_EQ(end.argument.at(0).uses, other.argument.at(0).uses);
  });
}

}  // namespace
}  // namespace fb
