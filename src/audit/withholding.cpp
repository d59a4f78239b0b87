#include "audit/withholding.h"

#include <algorithm>

#include "bound/solve.h"

namespace fb {
namespace {

// Past this many findings, the search stops at each verdict and does not go on to the exact ends.
constexpr std::size_t kMostWithExactEnds = 200;

class Retrial {
 public:
  Retrial(const Groups& groups, std::span<const Examined* const> exposed, std::uint64_t threshold)
      : exposed_(exposed), threshold_(threshold) {
    for (const Examined* one : exposed) formulae_.push_back(groups.formula(one->group));
    // A finding that is only of shared values also needs the members outside each of them.
    for (std::size_t k = 0; k < exposed.size(); ++k) {
      outside_starts_.push_back(formulae_.size());
      if (kind_of(*exposed[k], threshold) != Exposure::uniform) continue;
      for (const Choice share : exposed[k]->shares)
        formulae_.push_back(formulae_[k] & !groups.formula({{share}}));
    }
    outside_starts_.push_back(formulae_.size());
  }

  [[nodiscard]] std::vector<Extent> bound(const Source& rest, Budget& budget) const {
    return make_prover(rest, budget)
        ->bound(
            formulae_,
            [&](std::size_t k, const Extent& extent) {
              if (k >= exposed_.size()) return extent.most >= 1 || extent.upper == 0;
              if (exposed_.size() <= kMostWithExactEnds) return false;
              if (outside_starts_[k] < outside_starts_[k + 1]) return extent.least == 0 || extent.lower >= 1;
              return judge_count(extent, exposed_[k]->marking, threshold_) != Safety::undecided;
            },
            budget);
  }

  [[nodiscard]] Safety verdict(std::size_t k, std::span<const Extent> extents) const {
    if (outside_starts_[k] == outside_starts_[k + 1])
      return judge_count(extents[k], exposed_[k]->marking, threshold_);
    Safety worst = Safety::safe;
    for (std::size_t outside = outside_starts_[k];
         outside < outside_starts_[k + 1] && worst != Safety::exposed; ++outside) {
      if (const Safety own = judge_uniform(extents[k], extents[outside]); own != Safety::safe) worst = own;
    }
    return worst;
  }

 private:
  std::span<const Examined* const> exposed_;
  std::uint64_t threshold_;
  std::vector<Formula> formulae_;
  std::vector<std::size_t> outside_starts_;
};

}  // namespace

std::vector<std::vector<freqbound::Withholding>> try_withholding(const Source& source, const Groups& groups,
                                                                 std::span<const Examined* const> exposed,
                                                                 std::uint64_t threshold, const Run& run) {
  std::vector<const PrintedTable*> tables;
  for (const auto& release : source.releases()) {
    for (const PrintedTable& table : release->tables) tables.push_back(&table);
  }
  std::vector results(exposed.size(), std::vector<freqbound::Withholding>(tables.size()));
  if (exposed.empty() || tables.empty()) return results;
  const Retrial retrial(groups, exposed, threshold);
  run.parallel_for(tables.size(), [&](std::size_t table) {
    Budget budget(run, work_for_each(1, run) / static_cast<std::int64_t>(4 + tables.size()));
    const std::vector<Extent> extents = retrial.bound(source.without(*tables[table]), budget);
    for (std::size_t k = 0; k < exposed.size(); ++k) {
      results[k][table] = {tables[table]->name, retrial.verdict(k, extents)};
      copy_ends(extents[k], results[k][table]);
    }
  });
  return results;
}

}  // namespace fb
