#include "bound/irreducible.h"

#include <ankerl/unordered_dense.h>

#include <algorithm>

namespace fb {

bool drop_needless_facts(FactList& facts, const std::function<Trial(const FactList&, Budget&)>& attempt,
                         Budget& budget) {
  constexpr std::size_t kFewEnoughForSingles = 8;
  bool certain = true;
  for (std::size_t run = facts.size() > kFewEnoughForSingles ? facts.size() / 2 : 1;;
       run = std::max<std::size_t>(1, std::min(run, facts.size()) / 3)) {
    // The facts before `next` have been tried at this length of run.
    for (std::size_t next = 0; next < facts.size();) {
      if (budget.spent()) return false;
      FactList rest = facts;
      const auto first = rest.begin() + static_cast<std::ptrdiff_t>(next);
      rest.erase(first, first + static_cast<std::ptrdiff_t>(std::min(run, rest.size() - next)));
      Budget share = budget.share(0.25);
      const Trial trial = attempt(rest, share);
      if (trial.result != Trial::Result::suffices) {
        certain = certain && (run > 1 || trial.result == Trial::Result::falls_short);
        next += run;
        continue;
      }
      const ankerl::unordered_dense::set<const Fact*> used(trial.used.begin(), trial.used.end());
      next = static_cast<std::size_t>(std::count_if(rest.begin(),
                                                    rest.begin() + static_cast<std::ptrdiff_t>(next),
                                                    [&](const Fact* fact) { return used.contains(fact); }));
      std::erase_if(rest, [&](const Fact* fact) { return !used.contains(fact); });
      facts = std::move(rest);
    }
    if (run == 1) return certain;
  }
}

}  // namespace fb
