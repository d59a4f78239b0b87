// Bounds from a summary, against HiGHS on the textbook linear program and against the data.
#include <Highs.h>
#include <gtest/gtest.h>

#include <numeric>

#include "bound/answer.h"
#include "every_target.h"
#include "mine/summarize.h"
#include "random_facts.h"
#include "small_data.h"
#include "verify/verify.h"

namespace fb::testing {
namespace {

using freqbound::Method;
using freqbound::Scope;

constexpr unsigned kItems = 7;

class Mined {
 public:
  explicit Mined(unsigned seed) : random_(seed), maker_(seed, kItems, false, 0), min_count_(1 + seed % 30) {
    const Dataset data = random_baskets(random_, 30 + seed % 100, kItems, kItems);
    source = Source(std::make_shared<Summary>(summarize(data, min_count_, fb::Run())), true);
    for (unsigned k = 0; k < kItems; ++k)
      attributes_.push_back(source.admit({fmt::format("i{}", k)}).nodes()[0].atom().attribute);
    for (std::size_t r = 0; r < data.rows(); ++r) {
      Row& row = rows.emplace_back(kItems);
      for (const Item item : data.row(r)) row[attributes_[item]] = Atom::kYes;
    }
  }

  Quantity query(bool any_kind) {
    Quantity made = maker_.parse(any_kind ? maker_.quantity() : maker_.formula(3));
    made.map_atoms([&](Atom atom) { return Atom{attributes_[atom.attribute]}; });
    return made;
  }

  [[nodiscard]] std::size_t support(unsigned set) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(rows, [&](const Row& row) { return (mask_of(row) & set) == set; }));
  }

  [[nodiscard]] bool is_candidate(unsigned set) const {
    for (unsigned rest = set; rest != 0; rest &= rest - 1) {
      if (support(set ^ (rest & -rest)) < min_count_) return false;
    }
    return true;
  }

  // One column for each possible row; a row for each frequent set, and each minimal infrequent one, in scope.
  [[nodiscard]] std::array<double, 2> textbook(const Quantity& asked, bool only_query, bool threshold) const {
    unsigned scope = only_query ? 0 : (1U << kItems) - 1;
    asked.for_each_atom([&](Atom atom) { scope |= 1U << atom.attribute; });
    Highs highs;
    highs.setOptionValue("output_flag", false);
    const std::vector<Row> cells = every_row(source.schema());
    for (const Row& cell : cells)
      highs.addCol(asked.terms[0].formula.holds(cell) ? 1 : 0, 0, kHighsInf, 0, nullptr, nullptr);
    for (unsigned set = 0; set < 1U << kItems; ++set) {
      const bool frequent = support(set) >= min_count_;
      if ((set & ~scope) != 0 || !is_candidate(set) || (!frequent && !threshold)) continue;
      std::vector<HighsInt> columns;
      for (std::size_t k = 0; k < cells.size(); ++k) {
        if ((mask_of(cells[k]) & set) == set) columns.push_back(static_cast<HighsInt>(k));
      }
      const auto upper = static_cast<double>(frequent ? support(set) : min_count_ - 1);
      highs.addRow(frequent ? upper : 0, upper, static_cast<HighsInt>(columns.size()), columns.data(),
                   std::vector(columns.size(), 1.0).data());
    }
    highs.run();
    const double lower = highs.getObjectiveValue();
    highs.changeObjectiveSense(ObjSense::kMaximize);
    highs.run();
    return {lower, highs.getObjectiveValue()};
  }

  Source source;
  std::vector<Row> rows;

 private:
  static unsigned mask_of(const Row& row) {
    return std::accumulate(row.rbegin(), row.rend(), 0U,
                           [](unsigned mask, std::uint32_t value) { return 2 * mask + value; });
  }

  std::mt19937 random_;
  FactsMaker maker_;
  std::size_t min_count_;
  std::vector<std::uint32_t> attributes_;
};

BoundOptions options_with(Scope scope, bool fractional, bool ignore_threshold, Method method = Method::lp) {
  return {{fractional, false, method == Method::lp}, scope, method, ignore_threshold};
}

TEST(SummaryBounds, EqualTheTextbookProgram) {
  Tally tally;
  for (const unsigned seed : seeds(80)) {
    tally.add("summaries against HiGHS alone");
    SCOPED_TRACE(seed);
    Mined mined(seed);
    const Quantity query = mined.query(false);
    const bool only_query = seed % 2 == 0;
    const bool threshold = seed % 3 != 0;
    const Answer answer =
        answer_queries(mined.source, {&query, 1},
                       options_with(only_query ? Scope::query : Scope::all, true, !threshold), fb::Run())[0];
    const auto [lower, upper] = mined.textbook(query, only_query, threshold);
    ASSERT_NEAR(answer.lower.bound.value().to_double(), lower, 1e-6);
    ASSERT_NEAR(answer.upper.bound.value().to_double(), upper, 1e-6);
    ASSERT_TRUE(only_query || answer.lower.reason == Reason::none);
    ASSERT_EQ(objection_to({true, {answer.lower.claim.value(), answer.upper.claim.value()}}, mined.source,
                           fb::Run()),
              std::nullopt);
  }
}

TEST(SummaryBounds, HoldTheTruthByEveryMethodAndNarrowInOrder) {
  Tally tally;
  for (const unsigned seed : seeds(100)) {
    SCOPED_TRACE(seed);
    Mined mined(seed);
    const Quantity query = mined.query(true);
    const std::optional<Rational> truth = FactsMaker::value_in(query, mined.rows);
    if (!truth) continue;
    tally.add("itemset rules, inclusion-exclusion and lp against the data");
    Range last;
    for (const BoundOptions& options :
         {options_with(Scope::query, true, false, Method::inclusion_exclusion),
          options_with(Scope::query, true, false, Method::rules), options_with(Scope::query, true, false),
          options_with(Scope::automatic, false, false)}) {
      const Answer answer = answer_queries(mined.source, {&query, 1}, options, fb::Run())[0];
      const Range range{answer.lower.bound, answer.upper.bound};
      ASSERT_TRUE(range.holds(*truth) && last.holds(range.lower.value()) && last.holds(range.upper.value()));
      last = range;
    }
  }
}

TEST(SummaryBounds, RulesEqualTheProgramWhereAllSubsetsAreKnown) {
  unsigned open = 0;
  Tally tally;
  for (const unsigned seed : seeds(12)) {
    const Mined mined(seed);
    std::vector<Quantity> queries;
    for (unsigned set = 1; set < 1U << kItems; ++set) {
      std::vector<Atom> atoms;
      for (unsigned k = 0; k < kItems; ++k) {
        if ((set >> k & 1) != 0) atoms.push_back({k});
      }
      if (mined.is_candidate(set)) queries.push_back({{{1, Formula::conjunction(atoms)}}});
    }
    const auto by_rules = answer_queries(mined.source, queries,
                                         options_with(Scope::query, false, true, Method::rules), fb::Run());
    const auto by_program =
        answer_queries(mined.source, queries, options_with(Scope::query, false, true), fb::Run());
    for (std::size_t q = 0; q < queries.size(); ++q) {
      ASSERT_EQ(by_rules[q].lower.bound, by_program[q].lower.bound);
      ASSERT_EQ(by_rules[q].upper.bound, by_program[q].upper.bound);
      tally.add("itemsets, rules against lp");
      open += by_rules[q].lower.bound == by_rules[q].upper.bound ? 0 : 1;
    }
  }
  EXPECT_GT(open, 10U);
}

TEST(SummaryBounds, AreTheSameOnEverySimdTargetAndThreadCount) {
  Mined mined(47);
  std::vector<Quantity> queries(40);
  for (Quantity& query : queries) query = mined.query(true);
  const auto ends = [&](unsigned threads) {
    std::vector<std::optional<Rational>> found;
    for (const Answer& answer : answer_queries(mined.source, queries, {}, on_threads(threads)))
      found.insert(found.end(), {answer.lower.bound, answer.upper.bound});
    return found;
  };
  const auto usual = ends(1);
  on_every_target([&] { EXPECT_EQ(ends(2), usual); });
}

}  // namespace
}  // namespace fb::testing
