#include "audit/prover.h"

#include <algorithm>
#include <map>
#include <utility>

#include "audit/table_prover.h"
#include "bound/answer.h"
#include "bound/check.h"

namespace fb {
namespace {

// For a source with too many cells to list: each group is a query like any other.
class QueryProver final : public Prover {
 public:
  QueryProver(const Source& source, const Run& run) : source_(source) {
    Checked checked = check_source(Scoper(source, true), {}, source.summaries().empty(), run);
    if (checked.conflict) throw Inconsistent(std::move(*checked.conflict));
    consistent_ = checked.consistency == Consistency::consistent;
  }

  std::vector<Extent> bound(std::span<const Formula> groups, const Enough& enough, Budget& budget) override {
    constexpr std::size_t kBatch = 64;
    std::vector<Extent> extents;
    for (std::size_t first = 0; first < groups.size(); first += kBatch) {
      const std::size_t end = std::min(first + kBatch, groups.size());
      extents.resize(end);
      // On a summary, the facts on a group's own attributes are quick, and settle most.
      for (const Effort effort : {Effort::own_attributes, Effort::full}) {
        std::vector<Quantity> open;
        for (std::size_t k = first; k < end; ++k) {
          const Known& known = known_[groups[k]];
          if (known.effort < effort && !known.extent.tight() && !enough(k, known.extent))
            open.push_back({{{1, groups[k]}}});
        }
        if (!open.empty() && !budget.spent()) answer(open, effort, budget);
      }
      for (std::size_t k = first; k < end; ++k) extents[k] = known_[groups[k]].extent;
    }
    return extents;
  }

 private:
  enum class Effort : std::uint8_t { none, own_attributes, full };
  struct Known {
    Extent extent;
    Effort effort = Effort::none;
  };

  void answer(std::span<const Quantity> queries, Effort effort, Budget& budget) {
    if (source_.summaries().empty()) effort = Effort::full;
    const std::vector<Extent> extents =
        source_.summaries().empty() ? from_facts(queries, budget) : from_scopes(queries, effort, budget);
    for (std::size_t k = 0; k < extents.size(); ++k) {
      Known& known = known_[queries[k].terms[0].formula];
      known.extent.improve(extents[k]);
      known.effort = effort;
    }
  }

  // The solvers keep their own accounts, so each query is charged what one usually takes.
  [[nodiscard]] std::vector<Extent> from_scopes(std::span<const Quantity> queries, Effort effort,
                                                Budget& budget) const {
    BoundOptions options;
    if (effort != Effort::full) options.scope = freqbound::Scope::query;
    budget.charge(queries.size() *
                  (effort == Effort::full ? 4 * Budget::kMillisecond : Budget::kMillisecond / 5));
    std::vector<Extent> extents;
    for (const Answer& answer : answer_queries(source_, queries, options, budget.run()))
      extents.push_back(extent_of(answer, answer.upper.reason == Reason::none));
    return extents;
  }

  [[nodiscard]] std::vector<Extent> from_facts(std::span<const Quantity> queries, Budget& budget) const {
    constexpr std::int64_t kWorkForEach = 500 * Budget::kMillisecond;
    std::vector<const Quantity*> asked;
    for (const Quantity& query : queries) asked.push_back(&query);
    const FactList facts = list_of(source_.facts());
    const Problem problem(setting_for(source_, false), facts);
    const Demand demand{.whole_rows = true, .whole_row_work = kWorkForEach / 2};
    std::vector<Extent> extents;
    for (const Interval& interval : solve_intervals(problem, asked, demand, {}, kWorkForEach, budget.run())) {
      if (interval.contradiction)
        throw Inconsistent(find_conflict(problem, facts, *interval.contradiction, budget.run()));
      extents.push_back(extent_of(interval, interval.upper.tight));
      budget.charge(extents.back().tight() ? kWorkForEach / 50 : kWorkForEach);
    }
    return extents;
  }

  template <class Ends>
  [[nodiscard]] Extent extent_of(const Ends& answer, bool upper_is_tight) const {
    const auto whole = [](const std::optional<Rational>& value) {
      return value ? std::optional(value->floor()) : std::nullopt;
    };
    Extent extent{answer.lower.bound.value_or(0).ceil(), whole(answer.upper.bound),
                  whole(answer.lower.reached), whole(answer.upper.reached),
                  !answer.upper.bound && upper_is_tight};
    // Any data set that fits lies between the proved ends.
    if (!extent.least) extent.least = extent.most ? extent.most : consistent_ ? extent.upper : std::nullopt;
    if (!extent.most && (extent.least || consistent_))
      extent.most = whole(answer.lower.reached).value_or(extent.lower);
    return extent;
  }

  const Source& source_;
  bool consistent_ = false;
  std::map<Formula, Known> known_;
};

}  // namespace

void Extent::improve(const Extent& other) {
  lower = std::max(lower, other.lower);
  if (other.upper && (!upper || other.upper < upper)) upper = other.upper;
  if (other.least && (!least || other.least < least)) least = other.least;
  most = std::max(most, other.most);
  endless = endless || other.endless;
}

std::unique_ptr<Prover> make_prover(const Source& source, Budget& budget) {
  if (std::unique_ptr<Prover> prover = make_table_prover(source, budget)) return prover;
  return std::make_unique<QueryProver>(source, budget.run());
}

}  // namespace fb
