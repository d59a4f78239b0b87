#include <gtest/gtest.h>

#include "bound/claim.h"
#include "bound/wide/junction_tree.h"
#include "bound/wide/likely_clash.h"
#include "bound/wide/relaxation.h"
#include "evidence.h"
#include "verify/every_row.h"
#include "verify/verify.h"

namespace fb::testing {
namespace {

TEST(Engines, AreSoundWhereverTheyAreStopped) {
  unsigned unfinished = 0;
  for (unsigned seed = 0; seed < trials(60) && !HasFailure(); ++seed) {
    FactsMaker maker(seed, 4 + seed % 5, seed % 3 == 0, 5 + seed % 20);
    Source source = maker.facts(3 + seed % 12, 12, seed % 5 != 0);
    const std::string query = maker.quantity();
    SCOPED_TRACE(maker.text() + "query " + query);
    const Question question(std::move(source), maker.parse(query), seed % 2 != 0);
    for (const EngineKind kind : {EngineKind::by_shape, EngineKind::junction_tree,
                                  EngineKind::column_generation, EngineKind::interior_point}) {
      for (std::int64_t work = maker.below(5000); work < 3 * Budget::kMillisecond; work = 5 * work + 10'000) {
        const Interval interval = question.solve(kind, work);
        question.expect_evidence(interval);
        unfinished += interval.lower.tight || interval.contradiction ? 0 : 1;
      }
    }
  }
  EXPECT_GT(unfinished, 200U);
}

TEST(Relaxation, ProvesItsBound) {
  for (unsigned seed = 0; seed < trials(40) && !HasFailure(); ++seed) {
    FactsMaker maker(seed, 16, false, 30);
    const Source source = maker.facts(40, 0, true);
    const Quantity query = maker.parse(maker.formula(1));
    const Problem problem(setting_for(source, true), list_of(source.facts()));
    const Targets targets{{query.terms[0].formula}};
    const fb::Run run;
    Budget budget(run, Budget::kSecond);
    const Minimum found =
        make_relaxation(problem, targets, budget)->minimise({{{0, 1}}}, {.argument = true}, budget);
    EXPECT_FALSE(found.reached);
    const auto claim = make_claim(problem, found.argument, Conclusion{&query, false, found.bound.value()});
    EXPECT_EQ(objection_to({true, {claim.value()}}, source, run), std::nullopt);
  }
}

// The three ways to a least cell, the checker's among them, against trying every row.
TEST(Pricing, FindsTheCheapestCell) {
  for (unsigned seed = 0; seed < trials(300) && !HasFailure(); ++seed) {
    FactsMaker maker(seed, 3 + seed % 6, seed % 2 == 0, 2);
    const Source source = maker.facts(2 + seed % 9, 0, true);
    SCOPED_TRACE(maker.text());
    const Problem problem(setting_for(source, true), list_of(source.facts()));
    const Circuit circuit(problem, {}, 1 + seed % 4);
    const std::vector<const Formula*> formulae = problem.formulae();
    std::vector<Integer> weights;
    LinearForm form;
    for (std::size_t f = 0; f < formulae.size(); ++f) {
      weights.emplace_back(static_cast<int>(maker.below(21)) - 10);
      form.push_back({circuit.forbidden[f] ? 1000 : weights.back(), *formulae[f]});
    }
    Rational least = 1000;
    for (const Row& row : every_row(source.schema()))
      least = std::min(least, FactsMaker::value_in({form}, {row}).value());

    const fb::Run run;
    Budget budget(run, Budget::kSecond);
    const JunctionPlan plan = plan_junction_tree(circuit, std::vector(formulae.size(), true), budget).value();
    const std::optional<JunctionTree> tree = build_junction_tree(circuit, plan, 1'000'000, false, budget);
    ASSERT_TRUE(tree || plan.states > 1e6);
    EXPECT_EQ(tree ? cheapest_cell(circuit, *tree, weights, budget).value().cost : least, least);
    const SatSearch sat(circuit, formulae);
    const SatSearch::Below none = sat.below(weights, least.floor(), budget);
    EXPECT_TRUE(none.finished && !none.cell);
    Population found = circuit.no_rows();
    circuit.add_rows(found, sat.below(weights, least.floor() + 1, budget).cell.value(), 1);
    EXPECT_EQ(found.value_of(form), least);
    form.push_back({-least, {}});
    EXPECT_TRUE(never_negative(source.schema(), form, run));
    form.push_back({Rational(-1, 7), {}});
    EXPECT_FALSE(never_negative(source.schema(), form, run));
  }
}

TEST(LikelyClash, IsFoundJustWhenTheMissesLeaveARow) {
  for (const bool clash : {true, false}) {
    const Source source(parse_facts(
        fmt::format("a: 0.7\nb: 0.1..0.3\nc: {}\na & d: 0\n!b & c & !d: 0", clash ? "0.61" : "0.6"), "made",
        fb::Run()));
    const Problem problem(setting_for(source, true), list_of(source.facts()));
    const Circuit circuit(problem, {}, 3);
    SatSearch sat(circuit, problem.formulae());
    const fb::Run run;
    Budget budget(run, Budget::kSecond);
    std::optional<ArgumentStep> step = find_likely_clash(problem, circuit, sat, budget);
    ASSERT_EQ(step.has_value(), clash);
    if (!step) continue;
    outweigh_forbidden_rows(*step, circuit.forbidding, 0);
    EXPECT_EQ(objection_to({false, {make_claim(problem, {*step}, std::nullopt).value()}}, source, run),
              std::nullopt);
  }
}

}  // namespace
}  // namespace fb::testing
