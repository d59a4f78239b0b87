// Tiny problems, against listing every data set.
#include <gtest/gtest.h>

#include "bound/answer.h"
#include "io/proof_file.h"
#include "random_facts.h"
#include "verify/verify.h"

namespace fb::testing {
namespace {

struct Listed {
  bool consistent = false;
  Range range;
  bool condition_may_be_empty = false;
};

Listed list_all(const Source& source, const FactList& facts, const Quantity& query, std::size_t most_rows) {
  Listed listed;
  for_each_data_set(source.schema(), most_rows, [&](const std::vector<Row>& rows) {
    if (!std::ranges::all_of(facts, [&](const Fact* fact) { return fits(*fact, rows); })) return;
    listed.consistent = true;
    const std::optional<Rational> value = FactsMaker::value_in(query, rows);
    listed.condition_may_be_empty = listed.condition_may_be_empty || !value;
    if (!value) return;
    listed.range = {std::min(listed.range.lower.value_or(*value), *value),
                    std::max(listed.range.upper.value_or(*value), *value)};
  });
  return listed;
}

std::optional<std::string> objection(const Proof::Claim& claim, const Source& source) {
  return objection_to(parse_proof(proof_json({true, {claim}}), "proof"), source, fb::Run());
}

void expect_right_end(const AnswerEnd& end, const std::optional<Rational>& wanted, const Source& source,
                      const Quantity& query) {
  ASSERT_EQ(end.bound, wanted);
  if (!wanted) return;
  EXPECT_EQ(end.reason, Reason::none);
  ASSERT_TRUE(end.witness && end.claim && end.claim->conclusion);
  EXPECT_TRUE(fits(source, *end.witness, true));
  EXPECT_EQ(value_in(query, source.schema(), *end.witness), wanted);
  EXPECT_EQ(objection(*end.claim, source), std::nullopt);
  Proof::Claim boast = *end.claim;
  boast.conclusion->value += Rational(boast.conclusion->upper ? -1 : 1, 1000);
  EXPECT_NE(objection(boast, source), std::nullopt);
}

void expect_right_conflict(const Conflict& conflict, const Source& source, const Quantity& query,
                           std::size_t most_rows) {
  ASSERT_TRUE(conflict.claim);
  EXPECT_EQ(objection(*conflict.claim, source), std::nullopt);
  FactList named;
  for (const Repair& repair : conflict.facts) named.push_back(&repair.fact);
  EXPECT_FALSE(list_all(source, named, query, most_rows).consistent);
  for (std::size_t k = 0; k < named.size() && conflict.minimal; ++k) {
    FactList fewer = named;
    std::erase(fewer, named[k]);
    const fb::Run run;
    Budget budget(run, Budget::kSecond);
    const Problem problem(setting_for(source, false), fewer);
    const Fit fit = satisfy(problem, {.whole_rows = true, .witness = true}, {}, budget);
    EXPECT_TRUE(fit.witness && problem.admits(*fit.witness));
  }
}

TEST(Exhaustive, WholeRowAnswersWitnessesAndProofsAreRight) {
  unsigned conflicts = 0;
  unsigned branched = 0;
  Tally tally;
  for (const unsigned seed : seeds(400)) {
    tally.add("whole rows, bound against every data set");
    const unsigned rows = 2 + seed % 3;
    const bool with_total = seed % 4 != 0;
    FactsMaker maker(seed, seed % 5 == 0 ? 2 : 3, seed % 5 == 0, rows);
    const Source source = maker.facts(2 + seed % 6, 8, with_total);
    const std::string text = maker.quantity();
    SCOPED_TRACE(maker.text() + "query " + text);
    const Quantity query = maker.parse(text);
    const std::size_t most_rows = rows + (with_total ? 0 : 1);
    const Listed listed = list_all(source, list_of(source.facts()), query, most_rows);
    BoundOptions options;
    options.witness = options.proof = true;
    options.explain = seed % 8 == 0;
    try {
      const Answer answer = answer_queries(source, {&query, 1}, options, fb::Run())[0];
      ASSERT_TRUE(listed.consistent);
      expect_right_end(answer.lower, listed.range.lower, source, query);
      expect_right_end(answer.upper, listed.range.upper, source, query);
      EXPECT_EQ(answer.condition_may_be_empty, listed.condition_may_be_empty);
      branched += answer.lower.claim && answer.lower.claim->steps.size() > 1 ? 1 : 0;
    } catch (const Inconsistent& found) {
      ASSERT_FALSE(listed.consistent);
      expect_right_conflict(found.conflict, source, query, most_rows);
      ++conflicts;
    }
    ASSERT_FALSE(HasFailure());
  }
  EXPECT_GT(conflicts, 20U);
  EXPECT_GT(branched, 1U);
}

// Whatever is done to a proof, the checker may accept it only if what it then claims is true.
TEST(Exhaustive, NoAlteredProofOfSomethingFalseIsAccepted) {
  unsigned rejected = 0;
  Tally tally;
  for (const unsigned seed : seeds(60)) {
    tally.add("verify on altered proofs");
    FactsMaker maker(seed, 3, false, 4);
    const Source source = maker.facts(5, 0, true);
    const Quantity query = maker.parse(maker.formula(2));
    SCOPED_TRACE(maker.text());
    BoundOptions options;
    options.proof = true;
    const Proof::Claim claim = answer_queries(source, {&query, 1}, options, fb::Run())[0].lower.claim.value();
    for (int attempt = 0; attempt < 12; ++attempt) {
      Proof::Claim altered = claim;
      altered.conclusion.value().value += 1;
      Proof::Step& step = altered.steps[maker.below(altered.steps.size())];
      const Rational change(static_cast<int>(maker.below(9)) - 4, 2);
      if (attempt % 4 == 0 && !altered.premises.empty())
        altered.premises[maker.below(altered.premises.size())].value += change;
      if (attempt % 4 == 1 && !step.premises.empty())
        step.premises[maker.below(step.premises.size())].second += change;
      if (attempt % 4 == 2) step.contradiction = !step.contradiction;
      if (attempt % 4 == 3) altered.steps.pop_back();
      ASSERT_NE(objection(altered, source), std::nullopt);
    }
    // The same proof, against all the facts but one.
    for (std::size_t dropped = 1; dropped < source.facts().size(); ++dropped) {
      Facts fewer{source.schema(), source.facts()};
      fewer.facts.erase(fewer.facts.begin() + static_cast<std::ptrdiff_t>(dropped));
      const Source weaker(fewer);
      if (list_all(weaker, list_of(weaker.facts()), query, 4).range.lower >= claim.conclusion.value().value)
        continue;
      ASSERT_NE(objection(claim, weaker), std::nullopt);
      ++rejected;
    }
  }
  EXPECT_GT(rejected, 10U);
}

}  // namespace
}  // namespace fb::testing
