#include "audit/prover.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "audit/full_table.h"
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
    // Only all of a summary's facts together give a data set that fits. That is slow, so few groups get it.
    constexpr double kMostCellsForWhole = 1 << 16;
    constexpr std::size_t kMostFactsForWhole = 300;
    if (source.summaries().empty() || FullTable(source.schema()).size() > kMostCellsForWhole) return;
    const auto all = std::views::iota(0U, static_cast<std::uint32_t>(source.schema().size())) |
                     std::ranges::to<Attributes>();
    const std::optional<ScopedFacts> facts =
        Scoper(source, true).gather(all, nullptr, false, kMostFactsForWhole);
    if (facts && facts->complete) most_whole_queries_ = 128;
  }

  void spare_effort() override { sparing_ = !source_.summaries().empty(); }

  std::vector<Extent> bound(std::span<const Formula> groups, const Enough& enough, Budget& budget) override {
    constexpr std::size_t kBatch = 64;
    constexpr std::size_t kMostNodesByRules = 12;
    std::vector<Extent> extents;
    for (std::size_t first = 0; first < groups.size(); first += kBatch) {
      const std::size_t end = std::min(first + kBatch, groups.size());
      extents.resize(end);
      // On a summary, the facts on a group's own attributes are quick, and settle most.
      for (const Effort effort : {Effort::own_attributes, Effort::full, Effort::whole_summary}) {
        if (effort == Effort::full && sparing_) continue;
        if (effort == Effort::whole_summary && whole_queries_ >= most_whole_queries_) break;
        std::vector<Quantity> open;
        for (std::size_t k = first; k < end; ++k) {
          // The rules take a time that triples with each item.
          if (sparing_ && effort == Effort::own_attributes && groups[k].nodes().size() > kMostNodesByRules)
            continue;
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
  enum class Effort : std::uint8_t { none, own_attributes, full, whole_summary };
  struct Known {
    Extent extent;
    Effort effort = Effort::none;
  };

  void answer(std::span<const Quantity> queries, Effort effort, Budget& budget) {
    if (source_.summaries().empty()) effort = Effort::full;
    if (effort == Effort::whole_summary) whole_queries_ += queries.size();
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
    if (effort == Effort::own_attributes) options.scope = freqbound::Scope::query;
    if (effort == Effort::own_attributes && sparing_) options.method = freqbound::Method::rules;
    if (effort == Effort::whole_summary) options.scope = freqbound::Scope::all;
    budget.charge(queries.size() * (effort == Effort::own_attributes ? Budget::kMillisecond / 5
                                    : effort == Effort::full         ? 4 * Budget::kMillisecond
                                                                     : 40 * Budget::kMillisecond));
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
  bool sparing_ = false;
  std::size_t whole_queries_ = 0;
  std::size_t most_whole_queries_ = 0;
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
