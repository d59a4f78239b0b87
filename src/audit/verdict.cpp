#include "audit/verdict.h"

namespace fb {
namespace {

Safety either(Safety a, Safety b) {
  if (a == Safety::exposed || b == Safety::exposed) return Safety::exposed;
  return a == b ? a : Safety::undecided;
}

Safety judge_small(const Extent& extent, Marking marking, std::uint64_t threshold) {
  if (!marking.says_small && extent.lower >= 1 && extent.upper && *extent.upper < threshold)
    return Safety::exposed;
  const bool shown = marking.says_small || extent.least == 0 || extent.most >= threshold || extent.endless;
  return shown && extent.most ? Safety::safe : Safety::undecided;
}

Safety judge_recovered(const Extent& extent, Marking marking) {
  if (!marking.hidden) return Safety::safe;
  if (extent.upper == extent.lower) return Safety::exposed;
  return extent.endless || (extent.least && extent.least < extent.most) ? Safety::safe : Safety::undecided;
}

Safety judge_shares(const Examined& examined) {
  if (!examined.shares.empty() && examined.extent.lower >= 1) return Safety::exposed;
  const bool none = examined.shares.empty() && !examined.shares_undecided;
  return none || examined.extent.least == 0 ? Safety::safe : Safety::undecided;
}

}  // namespace

void bound_groups(std::span<Examined> examined, const Groups& groups,
                  const std::function<bool(const Examined&)>& enough, Prover& prover, Budget& budget) {
  std::vector<Formula> formulae;
  formulae.reserve(examined.size());
  for (const Examined& one : examined) formulae.push_back(groups.formula(one.group));
  const std::vector<Extent> extents = prover.bound(
      formulae,
      [&](std::size_t k, const Extent& extent) {
        examined[k].extent.improve(extent);
        return enough(examined[k]);
      },
      budget);
  for (std::size_t k = 0; k < extents.size(); ++k) examined[k].extent.improve(extents[k]);
}

Safety judge_count(const Extent& extent, Marking marking, std::uint64_t threshold) {
  return either(judge_small(extent, marking, threshold), judge_recovered(extent, marking));
}

Safety judge_uniform(const Extent& group, const Extent& outside) {
  if (group.lower >= 1 && outside.upper == 0) return Safety::exposed;
  return group.least == 0 || outside.most >= 1 || outside.endless ? Safety::safe : Safety::undecided;
}

Safety judge(const Examined& examined, std::uint64_t threshold) {
  return either(judge_count(examined.extent, examined.marking, threshold), judge_shares(examined));
}

Exposure kind_of(const Examined& examined, std::uint64_t threshold) {
  if (judge_small(examined.extent, examined.marking, threshold) == Safety::exposed) return Exposure::small;
  if (judge_recovered(examined.extent, examined.marking) == Safety::exposed) return Exposure::recovered;
  return judge_shares(examined) == Safety::exposed ? Exposure::uniform : Exposure::none;
}

}  // namespace fb
