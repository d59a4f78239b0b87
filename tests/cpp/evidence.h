// A question on some facts, and the checks that an answer to it must pass by itself.
#pragma once

#include <gtest/gtest.h>

#include "bound/claim.h"
#include "random_facts.h"
#include "verify/verify.h"

namespace fb::testing {

struct Question {
  Question(Source facts, Quantity asked, bool fractional)
      : source(std::move(facts)),
        query(std::move(asked)),
        problem(setting_for(source, fractional), list_of(source.facts())) {}
  Question(const Question&) = delete;
  Question& operator=(const Question&) = delete;

  [[nodiscard]] bool whole_rows() const { return problem.setting().whole_rows; }

  // With all its evidence.
  [[nodiscard]] Interval solve(EngineKind kind, std::int64_t work) const {
    const Demand demand{whole_rows(), true, true, true, 20 * Budget::kMillisecond};
    return solve_intervals(problem, std::array{&query}, demand, {kind}, work, fb::Run({.threads = 1}))[0];
  }

  void expect_proved(const Argument& argument, const std::optional<Conclusion>& conclusion) const {
    const std::optional<Proof::Claim> claim = make_claim(problem, argument, conclusion);
    ASSERT_TRUE(claim || whole_rows());
    if (!claim) return;
    EXPECT_EQ(objection_to({source.unit() == Unit::count, {*claim}}, source, fb::Run({.threads = 1})),
              std::nullopt);
  }

  // Whatever an interval states has its evidence, whether or not the search finished.
  void expect_evidence(const Interval& interval) const {
    if (interval.contradiction) return expect_proved(*interval.contradiction, std::nullopt);
    for (const End* end : {&interval.lower, &interval.upper}) {
      if (end->bound) expect_proved(end->argument, Conclusion{&query, end == &interval.upper, *end->bound});
      EXPECT_TRUE(!end->tight || !end->bound || end->reached == end->bound);
      if (!end->reached) continue;
      ASSERT_TRUE(end->witness);
      EXPECT_TRUE(fits(source, *end->witness, whole_rows()));
      EXPECT_EQ(value_in(query, source.schema(), *end->witness), end->reached);
    }
  }

  Source source;
  Quantity query;
  Problem problem;
};

}  // namespace fb::testing
