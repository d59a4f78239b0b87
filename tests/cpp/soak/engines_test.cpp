// Every engine on the same problems: each answer is checked on its own evidence, against the others, and
// against the textbook program.
#include "evidence.h"
#include "lp/lp_solver.h"
#include "random_marginals.h"
#include "soak/textbook.h"

namespace fb::testing {
namespace {

constexpr std::array<std::pair<EngineKind, const char*>, 5> kEngines{
    {{EngineKind::listed, "listed cells"},
     {EngineKind::junction_tree, "junction tree"},
     {EngineKind::column_generation, "columns"},
     {EngineKind::interior_point, "interior point"},
     {EngineKind::by_shape, "engine by shape"}}};

bool settled(const Interval& interval) {
  const auto closed = [](const End& end) { return end.tight || end.only_approached; };
  return interval.contradiction || interval.condition == RateCondition::always_empty ||
         (closed(interval.lower) && closed(interval.upper));
}

class Comparison {
 public:
  Comparison(const Question& question, Tally& tally)
      : question_(question), tally_(tally), rows_(question.whole_rows() ? "whole rows, " : "fractional, ") {}

  void compare_engines() {
    tally_.add(rows_ + "problems");
    for (const auto& [kind, name] : kEngines) {
      SCOPED_TRACE(name);
      if (!takes(kind)) continue;
      const Interval interval = question_.solve(kind, 2 * Budget::kSecond);
      question_.expect_evidence(interval);
      tally_.add(rows_ + name, settled(interval));
      EXPECT_TRUE(settled(interval) || question_.whole_rows());
      expect_compatible(interval);
      if (!truth_ && settled(interval)) truth_ = interval;
    }
    if (truth_ && truth_->contradiction) tally_.add(rows_ + "problems that are inconsistent");
    if (!truth_) return;
    compare_check();
    if (!question_.whole_rows() && takes(EngineKind::interior_point)) compare_unwritten_witness();
  }

  // The textbook program has no rates.
  void compare_textbook(bool upper, bool floats_suffice) {
    if (!truth_ || question_.query.condition) return;
    const Textbook textbook(question_.source, question_.whole_rows());
    Integer unit;
    const Program program = textbook.program(question_.query, upper, unit);
    std::optional<Rational> optimum = (upper ? truth_->upper : truth_->lower).bound;
    if (optimum) *optimum *= upper ? -unit : unit;
    if (!question_.whole_rows()) compare_simplex(program, optimum);
    if (!floats_suffice) return;
    const Textbook::Opinion opinion = textbook.ask_highs(program);
    tally_.add(rows_ + "HiGHS alone", opinion.infeasible || opinion.value);
    if (!opinion.infeasible && !opinion.value) return;
    // It may say infeasible of what is only unbounded.
    EXPECT_EQ(opinion.value.has_value(), optimum.has_value());
    EXPECT_NEAR(opinion.value.value_or(0), optimum.value_or(0).to_double(), 1e-4);
  }

 private:
  // The interior-point method declines very long coefficients, and a tree very wide formulae.
  [[nodiscard]] bool takes(EngineKind kind) const {
    Targets targets;
    for (const Term& term : question_.query.terms)
      targets.formulae.push_back(term.formula & question_.query.condition.value_or(Formula()));
    const fb::Run run({.threads = 1});
    Budget budget(run, Budget::kSecond);
    return choose_engine(question_.problem, targets, {kind}, budget) != nullptr;
  }

  // Where a proof cannot hold an engine's argument, the others' witnesses still test its bound.
  void expect_compatible(const Interval& interval) {
    contradicted_ = contradicted_ || interval.contradiction;
    for (const End* end : {&interval.lower, &interval.upper}) {
      if (end->reached) reached_.push_back(*end->reached);
    }
    proved_.push_back({interval.lower.bound, interval.upper.bound});
    EXPECT_FALSE(contradicted_ && !reached_.empty());
    for (const Range& range : proved_) {
      for (const Rational& value : reached_) EXPECT_TRUE(range.holds(value));
    }
    if (!truth_ || !settled(interval)) return;
    EXPECT_EQ(interval.contradiction.has_value(), truth_->contradiction.has_value());
    EXPECT_EQ(interval.lower.bound, truth_->lower.bound);
    EXPECT_EQ(interval.upper.bound, truth_->upper.bound);
  }

  void compare_check() {
    const fb::Run run({.threads = 1});
    Budget budget(run, Budget::kSecond);
    const Demand demand{.whole_rows = question_.whole_rows(), .whole_row_work = 20 * Budget::kMillisecond};
    const Consistency verdict = satisfy(question_.problem, demand, {}, budget).consistency;
    tally_.add(rows_ + "check", verdict != Consistency::undecided);
    EXPECT_NE(verdict, truth_->contradiction ? Consistency::consistent : Consistency::inconsistent);
  }

  // By default the interior-point method only shows that a witness exists.
  void compare_unwritten_witness() {
    const Interval interval =
        solve_intervals(question_.problem, std::array{&question_.query}, {}, {EngineKind::interior_point},
                        Budget::kSecond, fb::Run({.threads = 1}))[0];
    tally_.add(rows_ + "interior point, witness not written", settled(interval));
    ASSERT_EQ(interval.contradiction.has_value(), truth_->contradiction.has_value());
    const Constraint* total = question_.problem.total();
    const Rational allowed = total == nullptr ? Rational() : total->range.upper.value() / 100'000'000;
    for (const int sign : {1, -1}) {
      const End& end = sign > 0 ? interval.lower : interval.upper;
      const End& real = sign > 0 ? truth_->lower : truth_->upper;
      ASSERT_EQ(end.bound.has_value(), real.bound.has_value());
      const Rational short_by = (real.bound.value_or(0) - end.bound.value_or(0)) * sign;
      EXPECT_TRUE(short_by.sign() >= 0 && (!end.tight || short_by <= allowed));
    }
  }

  void compare_simplex(const Program& program, const std::optional<Rational>& optimum) {
    const fb::Run run({.threads = 1});
    const auto expect_right = [&](const char* name, const Solution& solution) {
      SCOPED_TRACE(name);
      tally_.add(rows_ + name, solution.outcome != Outcome::unfinished);
      if (solution.outcome == Outcome::unfinished) return;
      EXPECT_EQ(solution.outcome == Outcome::infeasible, truth_->contradiction.has_value());
      EXPECT_EQ(solution.outcome == Outcome::optimal ? std::optional(solution.bound->value) : std::nullopt,
                optimum);
    };
    Budget budget(run, Budget::kSecond);
    expect_right("dense simplex on the textbook program",
                 LpSolver(program, LpSolver::Method::dense).solve(budget));
    expect_right("HiGHS made exact on the textbook program",
                 LpSolver(program, LpSolver::Method::highs).solve(budget));
    // From no basis at all it is slow.
    Budget moment(run, 2 * Budget::kMillisecond);
    expect_right("exact simplex on the textbook program", exact_simplex(program, {}, moment));
  }

  const Question& question_;
  Tally& tally_;
  std::string rows_;
  std::optional<Interval> truth_;
  std::vector<Range> proved_;
  std::vector<Rational> reached_;
  bool contradicted_ = false;
};

void compare_on_formulae(unsigned count, bool fractional, Tally& tally) {
  for (const unsigned seed : seeds(count)) {
    FactsMaker maker(seed, 2 + seed % 5, seed % 3 == 0, 4 + seed % 17);
    const Integer scale =
        std::array<Integer, 5>{1, 1, 1'000'003, 1'000'000'000'001, 100'000'000'000'000'003}.at(
            maker.below(5));
    const FactsMaker::Style style{scale, maker.below(2) == 0, maker.below(3) == 0,
                                  fractional && maker.below(4) == 0};
    Source source = maker.facts(2 + seed % 11, 14, maker.below(5) != 0, style);
    const std::string query = maker.quantity();
    SCOPED_TRACE(fmt::format("seed {}\n{}query {}", seed, maker.text(), query));
    const Question question(std::move(source), maker.parse(query), fractional);
    Comparison comparison(question, tally);
    comparison.compare_engines();
    comparison.compare_textbook(seed % 2 == 0, scale == 1 && (fractional || seed % 4 < 2));
    if (scale > 1'000'000'000) tally.add("problems with counts of 10^12 or more");
    if (scale > 1'000'000'000 && style.skewed) tally.add("problems with shares of 10^-12 or less");
    if (::testing::Test::HasFailure()) return;
  }
}

void compare_on_marginals(unsigned count, bool fractional, Tally& tally) {
  for (const unsigned seed : seeds(count)) {
    RandomMarginals facts(seed, {.errors = seed % 3 == 0, .most_attributes = seed % 4 == 0 ? 6U : 5U});
    const std::string query = facts.query(true);
    SCOPED_TRACE(fmt::format("seed {}\n{}query {}", seed, facts.text(), query));
    const Question question(facts.source(), facts.quantity(query), fractional);
    Comparison comparison(question, tally);
    comparison.compare_engines();
    comparison.compare_textbook(seed % 2 == 0, fractional);
    if (::testing::Test::HasFailure()) return;
  }
}

TEST(Engines, AgreeOnFormulaeInFractionalRows) {
  Tally tally;
  compare_on_formulae(300, true, tally);
  EXPECT_GT(tally.settled("fractional, exact simplex on the textbook program"), trials(100));
  EXPECT_GT(tally.settled("fractional, problems that are inconsistent"), trials(15));
}

TEST(Engines, AgreeOnMarginalsInFractionalRows) {
  Tally tally;
  compare_on_marginals(60, true, tally);
  EXPECT_GT(tally.settled("fractional, HiGHS alone"), trials(30));
}

TEST(Engines, AgreeOnFormulaeInWholeRows) {
  Tally tally;
  compare_on_formulae(60, false, tally);
  for (const auto& [kind, name] : kEngines)
    EXPECT_GT(tally.settled(std::string("whole rows, ") + name), trials(35));
}

TEST(Engines, AgreeOnMarginalsInWholeRows) {
  Tally tally;
  compare_on_marginals(30, false, tally);
  EXPECT_GT(tally.settled("whole rows, interior point"), trials(20));
}

}  // namespace
}  // namespace fb::testing
