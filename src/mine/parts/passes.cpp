#include "mine/parts/passes.h"

#include <algorithm>

#include "mine/levels/families.h"
#include "mine/parts/plan.h"

namespace fb {
namespace {

struct Answer {
  // By lower rank, the frequent pairs.
  std::vector<Partners> pairs;
  AskedSets sets;
  std::vector<std::uint64_t> set_counts;
};

// A set that was not asked about is derivable or below the threshold, and 0 leaves it out.
class AnswerCounter final : public Counter {
 public:
  explicit AnswerCounter(const Answer& answer) : answer_(answer) {}

  void count_pairs(Rank first, std::vector<Rank>& partners, std::vector<std::uint64_t>& counts) override {
    const Partners& found = answer_.pairs[first];
    partners.append_range(found.ranks);
    counts.append_range(found.counts);
  }

  void count(std::span<const Rank> prefix, std::span<const Rank> /*partners*/,
             std::span<const Rank> candidates, std::uint64_t* counts) override {
    std::fill_n(counts, candidates.size(), 0);
    const AskedSets::Brood* const brood = answer_.sets.find(prefix);
    if (brood == nullptr) return;
    const std::span<const Rank> asked = answer_.sets.candidates(*brood);
    for (std::size_t i = 0, j = 0; i < candidates.size(); ++i) {
      while (j < asked.size() && asked[j] < candidates[i]) ++j;
      if (j < asked.size() && asked[j] == candidates[i]) counts[i] = answer_.set_counts[brood->first_set + j];
    }
  }

 private:
  const Answer& answer_;
};

// More than one pass only if the pairs do not fit in memory.
Answer ask(const PartedRows& rows, const Ranking& ranking, Question question, const Run& run) {
  Answer answer;
  if (question.has_pairs()) answer.pairs.resize(ranking.size());
  while (question.size() != 0) {
    run.throw_if_stopped();
    Tally tally(question, rows.extent().memory);
    rows.pass(ranking, tally, run);
    for (Rank first = tally.pairs().begin(); first < tally.pairs().end(); ++first)
      answer.pairs[first] = tally.pairs().with_count(first, ranking.min_count);
    question.first_paired = tally.pairs().end();
    if (question.sets.size() == 0) continue;
    answer.set_counts = std::move(tally.set_counts());
    answer.sets = std::exchange(question.sets, {});
  }
  return answer;
}

}  // namespace

ItemsetTree search_in_passes(const PartedRows& rows, const Ranking& ranking, std::size_t max_size,
                             const Run& run) {
  Lattice lattice(ranking.rows);
  Answer answer;
  for (std::size_t reach = 1;;) {
    extend_family(
        lattice, Target::non_derivable, ranking, [&] { return std::make_unique<AnswerCounter>(answer); },
        {reach}, run);
    if (lattice.height() < reach || reach >= max_size) return std::move(lattice).take_tree();
    answer = {};
    Plan plan = plan_pass(lattice, ranking, rows.extent(), max_size, run);
    answer = ask(rows, ranking, std::move(plan.question), run);
    reach = plan.reach;
  }
}

}  // namespace fb
