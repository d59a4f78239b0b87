#include "audit/prover.h"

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
      const std::span<const Formula> batch = groups.subspan(first, std::min(kBatch, groups.size() - first));
      if (!budget.spent()) answer(batch, budget);
      for (const Formula& group : batch) {
        const auto known = known_.find(group);
        extents.push_back(known == known_.end() ? Extent{} : known->second);
        enough(extents.size() - 1, extents.back());
      }
    }
    return extents;
  }

 private:
  void answer(std::span<const Formula> groups, Budget& budget) {
    std::vector<Quantity> queries;
    for (const Formula& group : groups) {
      if (!known_.contains(group)) queries.push_back({{{1, group}}});
    }
    if (queries.empty()) return;
    budget.charge(queries.size() * (source_.summaries().empty() ? 20 : 3) * Budget::kMillisecond);
    const std::vector<Answer> answers = answer_queries(source_, queries, {}, budget.run());
    for (std::size_t k = 0; k < answers.size(); ++k)
      known_.emplace(queries[k].terms[0].formula, extent_of(answers[k]));
  }

  [[nodiscard]] Extent extent_of(const Answer& answer) const {
    const auto whole = [](const std::optional<Rational>& value) {
      return value ? std::optional(value->floor()) : std::nullopt;
    };
    Extent extent{answer.lower.bound.value_or(0).ceil(), whole(answer.upper.bound),
                  whole(answer.lower.reached), whole(answer.upper.reached),
                  !answer.upper.bound && answer.upper.reason == Reason::none};
    // Any data set that fits lies between the proved ends.
    if (!extent.least) extent.least = extent.most ? extent.most : consistent_ ? extent.upper : std::nullopt;
    if (!extent.most && (extent.least || consistent_))
      extent.most = whole(answer.lower.reached).value_or(extent.lower);
    return extent;
  }

  const Source& source_;
  bool consistent_ = false;
  std::map<Formula, Extent> known_;
};

}  // namespace

std::unique_ptr<Prover> make_prover(const Source& source, Budget& budget) {
  if (std::unique_ptr<Prover> prover = make_table_prover(source, budget)) return prover;
  return std::make_unique<QueryProver>(source, budget.run());
}

}  // namespace fb
