#include "bound/answer.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <ranges>
#include <utility>

#include "base/text.h"
#include "bound/check.h"
#include "bound/claim.h"
#include "bound/explain.h"
#include "bound/interior/estimate.h"
#include "bound/itemset_methods.h"
#include "bound/neighbours.h"

namespace fb {
namespace {

using freqbound::Scope;

// A scope of a summary up to this size is always taken whole.
constexpr double kSmallScopeCells = 4096;
constexpr std::size_t kFewSummaryFacts = 600;
constexpr std::size_t kMostSummaryFacts = 3000;
// A summary is asked in batches, and its answers are mostly only sound anyway, so they get little work.
constexpr std::int64_t kWholeRowWorkInScope = 2 * Budget::kMillisecond;
constexpr std::int64_t kWholeRowWorkOnSummary = 100 * Budget::kMillisecond;
constexpr std::int64_t kWorkOnOptionalScope = 200 * Budget::kMillisecond;

class Answerer {
 public:
  Answerer(const Source& source, std::size_t queries, const BoundOptions& options, const Run& run)
      : source_(source),
        options_(options),
        run_(run),
        setting_(setting_for(source, options.fractional)),
        scoper_(source, !options.ignore_threshold),
        neighbours_(scoper_),
        work_(work_for_each(queries, run)) {}

  // Stated facts are one problem for all the queries.
  [[nodiscard]] std::vector<Answer> from_all_facts(std::span<const Quantity> queries) const {
    std::vector<const Quantity*> asked;
    for (const Quantity& query : queries) asked.push_back(&query);
    return solve({{}, list_of(source_.facts()), true}, asked, work_, work_ / 12);
  }

  [[nodiscard]] std::vector<Answer> one_by_one(std::span<const Quantity> queries) const {
    if (!source_.facts().empty() || source_.summaries().size() > 1) {
      Checked checked =
          check_source(scoper_, {.fractional = options_.fractional}, source_.summaries().empty(), run_);
      if (checked.conflict) throw Inconsistent(std::move(*checked.conflict));
    }
    std::vector<Answer> answers(queries.size());
    std::atomic<std::size_t> done = 0;
    run_.parallel_for(queries.size(), [&](std::size_t q) {
      answers[q] = options_.method == freqbound::Method::lp
                       ? from_scopes(queries[q])
                       : by_itemsets(source_, setting_, queries[q], options_, run_);
      settle_point(answers[q]);
      run_.progress([&, count = ++done] {
        return fmt::format("{} of {}", count, counted(queries.size(), "query", "queries"));
      });
    });
    return answers;
  }

 private:
  // Goes from narrow scopes to wide ones, so that there is an answer wherever the work ends.
  [[nodiscard]] Answer from_scopes(const Quantity& query) const {
    const Attributes own = attributes_of(query);
    const Attributes everything = united(own, scoper_.all());
    const bool beyond = options_.scope != Scope::query;
    const bool small = beyond && scoper_.cells(everything) <= kSmallScopeCells;
    Answer best;
    // False if there are no facts to try, because there would be too many.
    const auto attempt = [&](const std::optional<ScopedFacts>& facts, std::int64_t work) {
      if (!facts) return false;
      const bool patient = source_.summaries().empty() || options_.scope == Scope::all;
      const std::int64_t on_summary = facts->complete ? kWholeRowWorkOnSummary : kWholeRowWorkInScope;
      keep_better(best,
                  std::move(solve(*facts, std::array{&query}, work, patient ? work / 12 : on_summary)[0]));
      return true;
    };
    const auto widen_to = [&](const Attributes& attributes, bool only_named, std::int64_t work) {
      return settled(best) ||
             attempt(scoper_.gather(attributes, &query, only_named, kMostSummaryFacts), work);
    };

    const bool many_values =
        !source_.summaries().empty() &&
        scoper_.cells(own) > std::max(kSmallScopeCells, std::ldexp(1.0, static_cast<int>(own.size())));
    const Attributes first = small ? everything : beyond ? neighbours_.widen(own, query, run_) : own;
    if (!attempt(scoper_.gather(first, &query, many_values, small ? kMostSummaryFacts : kFewSummaryFacts),
                 work_)) {
      attempt(scoper_.gather_largest(first, query, kFewSummaryFacts / 3), work_ / 10);
      widen_to(first, many_values, options_.scope == Scope::automatic ? work_ / 30 : work_);
    }
    if (many_values) widen_to(first, false, kWorkOnOptionalScope);
    if (const Attributes with_stated = united(first, scoper_.stated()); beyond && with_stated != first) {
      widen_to(with_stated, scoper_.cells(with_stated) > kSmallScopeCells, work_ / 20);
    }
    if (options_.scope != Scope::all || small || widen_to(everything, false, work_ / 4)) return best;
    // All of it is too much, so take as many of the nearest attributes as will fit.
    for (Attributes nearest = neighbours_.candidates(own); !nearest.empty();
         nearest.resize(nearest.size() * 3 / 4)) {
      Attributes taken = nearest;
      std::ranges::sort(taken);
      if (attempt(scoper_.gather(united(first, taken), &query, false, kFewSummaryFacts), work_ / 10)) break;
    }
    return best;
  }

  [[nodiscard]] bool settled(const Answer& answer) const {
    return run_.stopped() || (answer.lower.reason == Reason::none && answer.upper.reason == Reason::none) ||
           answer.lower.reason == Reason::empty_condition ||
           (answer.lower.bound && answer.lower.bound == answer.upper.bound);
  }

  static void keep_better(Answer& best, Answer next) {
    if (next.lower.reason == Reason::empty_condition || (!best.lower.bound && !best.upper.bound)) {
      best = std::move(next);
      return;
    }
    if (next.estimate) best.estimate = next.estimate;
    best.condition_may_be_empty = best.condition_may_be_empty && next.condition_may_be_empty;
    if (next.lower.bound >= best.lower.bound) best.lower = std::move(next.lower);
    if (!best.upper.bound || (next.upper.bound && next.upper.bound <= best.upper.bound))
      best.upper = std::move(next.upper);
  }

  // The data that a summary was mined from fits it, and has no other value to take.
  void settle_point(Answer& answer) const {
    if (!source_.facts().empty() || source_.summaries().size() != 1 || !source_.summaries()[0].mined) return;
    if (!answer.lower.bound || answer.lower.bound != answer.upper.bound || answer.condition_may_be_empty)
      return;
    for (AnswerEnd* end : {&answer.lower, &answer.upper}) {
      end->reached = end->bound;
      end->reason = Reason::none;
    }
  }

  [[nodiscard]] std::vector<Answer> solve(const ScopedFacts& facts, std::span<const Quantity* const> queries,
                                          std::int64_t work, std::int64_t whole_row_work) const {
    const Problem problem(setting_, facts.list);
    const Demand demand{setting_.whole_rows, options_.exact, options_.witness,
                        options_.explain || options_.proof, whole_row_work};
    std::vector<Interval> intervals = solve_intervals(problem, queries, demand, {}, work, run_);
    for (const Interval& interval : intervals) {
      if (interval.contradiction)
        throw Inconsistent(find_conflict(problem, facts.list, *interval.contradiction, run_));
    }
    std::vector<Answer> answers(queries.size());
    run_.parallel_for(queries.size(), [&](std::size_t q) {
      Interval& interval = intervals[q];
      if (interval.condition == RateCondition::always_empty) {
        answers[q] = {{.reason = Reason::empty_condition}, {.reason = Reason::empty_condition}, true};
        return;
      }
      answers[q] = {finish(problem, *queries[q], std::move(interval.lower), false, facts.complete),
                    finish(problem, *queries[q], std::move(interval.upper), true, facts.complete),
                    interval.condition == RateCondition::may_be_empty};
    });
    if (!options_.estimate) return answers;
    const std::vector<std::optional<double>> estimates = estimate(setting_, facts.list, queries, work, run_);
    for (auto&& [answer, value] : std::views::zip(answers, estimates)) answer.estimate = value;
    return answers;
  }

  [[nodiscard]] Reason reason_of(const End& end, bool complete) const {
    if (end.tight) return complete ? Reason::none : Reason::scope;
    if (end.only_approached) return Reason::not_attained;
    if (end.cut_short || !setting_.whole_rows) return Reason::limit;
    return complete ? Reason::whole_rows : Reason::scope;
  }

  [[nodiscard]] AnswerEnd finish(const Problem& problem, const Quantity& query, End end, bool upper,
                                 bool complete) const {
    AnswerEnd answer{end.bound, complete ? std::move(end.reached) : std::nullopt, reason_of(end, complete)};
    if (options_.witness) answer.witness = std::move(end.witness);
    if (!end.bound) return answer;
    const Conclusion conclusion{&query, upper, *end.bound};
    if (options_.explain) answer.explanation = explain(problem, end.argument, conclusion, run_);
    if (options_.proof) answer.claim = make_claim(problem, end.argument, conclusion);
    return answer;
  }

  const Source& source_;
  const BoundOptions& options_;
  const Run& run_;
  Setting setting_;
  Scoper scoper_;
  Neighbours neighbours_;
  std::int64_t work_;
};

}  // namespace

std::vector<Answer> answer_queries(const Source& source, std::span<const Quantity> queries,
                                   const BoundOptions& options, const Run& run) {
  const Answerer answerer(source, queries.size(), options, run);
  const bool together =
      source.summaries().empty() && options.scope != Scope::query && options.method == freqbound::Method::lp;
  return together ? answerer.from_all_facts(queries) : answerer.one_by_one(queries);
}

}  // namespace fb
