#include "bound/check.h"

#include <algorithm>
#include <utility>

#include "bound/claim.h"
#include "bound/irreducible.h"

namespace fb {
namespace {

constexpr std::int64_t kWorkOnMinimality = Budget::kSecond;
constexpr std::int64_t kWorkOnRepairs = Budget::kSecond / 2;
constexpr std::int64_t kWorkOnHints = Budget::kSecond / 5;
constexpr std::size_t kMostSummaryFactsToCheck = 2000;

Consistency consistency_of(const Setting& setting, const FactList& facts, Budget& budget) {
  budget.charge(3000 * facts.size());
  if (budget.spent()) return Consistency::undecided;
  return satisfy(Problem(setting, facts), {.whole_rows = setting.whole_rows}, {}, budget).consistency;
}

Repair repair_of(const Fact& fact, const Setting& setting, FactList others, Budget& budget) {
  std::erase(others, &fact);
  Repair repair{fact, consistency_of(setting, others, budget)};
  if (repair.rest != Consistency::consistent) return repair;
  Quantity quantity = fact.quantity;
  repair.share = setting.unit == Unit::share || (fact.share && !quantity.linear);
  if (repair.share && setting.unit == Unit::count && !quantity.condition) quantity.condition = Formula();
  const Quantity* asked = &quantity;
  const Interval interval = Session(Problem(setting, others), {&asked, 1}, {}, budget)
                                .interval(0, {.whole_rows = setting.whole_rows}, budget);
  if (interval.condition != RateCondition::always_empty)
    repair.range = {interval.lower.bound, interval.upper.bound};
  repair.tight = interval.lower.tight && interval.upper.tight;
  return repair;
}

bool fits_when_rounded(const Setting& setting, const FactList& facts, Budget& budget) {
  if (std::ranges::none_of(facts, [](const Fact* fact) { return fact->last_digit.has_value(); }))
    return false;
  std::vector<Fact> widened;
  for (const Fact* fact : facts) {
    auto& [lower, upper] = widened.emplace_back(*fact).range;
    if (!fact->last_digit || !lower || !upper) continue;
    *lower -= *fact->last_digit / 2;
    *upper += *fact->last_digit / 2;
  }
  return consistency_of(setting, list_of(widened), budget) == Consistency::consistent;
}

}  // namespace

Setting setting_for(const Source& source, bool fractional) {
  return {&source.schema(), source.unit(), source.unit() == Unit::count && !fractional};
}

Conflict find_conflict(const Problem& whole, const FactList& facts, const Argument& known, const Run& run) {
  const Setting& setting = whole.setting();
  std::pair<Problem, Argument> best{whole, known};
  EngineOptions options;
  const auto attempt = [&](const FactList& some, Budget& budget) -> Trial {
    budget.charge(1000 * some.size());
    const Problem problem(setting, some);
    Fit fit = satisfy(problem,
                      {.whole_rows = setting.whole_rows, .argument = true, .whole_row_work = budget.left()},
                      options, budget);
    if (fit.consistency != Consistency::inconsistent) {
      return {fit.consistency == Consistency::consistent ? Trial::Result::falls_short
                                                         : Trial::Result::undecided};
    }
    Trial trial{Trial::Result::suffices,
                fit.contradiction.empty() ? some : facts_used(problem, fit.contradiction)};
    best = {problem, std::move(fit.contradiction)};
    return trial;
  };
  FactList used = known.empty() ? facts : facts_used(whole, known);
  if (Budget again(run, work_for_each(1, run)); known.empty()) {
    Trial first = attempt(facts, again);
    if (first.result == Trial::Result::suffices) used = std::move(first.used);
  }

  Conflict conflict;
  // A time limit says that the user will wait for it.
  Budget narrowing(run, run.has_time_limit() ? work_for_each(1, run) : kWorkOnMinimality);
  narrowing.share_time(0.8);
  conflict.minimal = drop_needless_facts(used, attempt, narrowing);
  options.plain_arguments = true;
  Budget restating(run, kWorkOnHints);
  if (conflict.minimal) attempt(used, restating);
  conflict.with_files = from_several_files(whole);
  conflict.argument = argument_text(best.first, best.second, std::nullopt, conflict.with_files);
  conflict.claim = make_claim(best.first, best.second, std::nullopt);

  conflict.facts.resize(used.size());
  run.parallel_for(used.size(), [&](std::size_t k) {
    Budget budget(run, kWorkOnRepairs / static_cast<std::int64_t>(used.size()));
    conflict.facts[k] = used[k]->origin.file ? repair_of(*used[k], setting, facts, budget) : Repair{*used[k]};
  });
  Budget hints(run, kWorkOnHints);
  conflict.fits_when_rounded = fits_when_rounded(setting, facts, hints);
  conflict.fits_when_fractional =
      setting.whole_rows &&
      consistency_of({setting.schema, setting.unit, false}, facts, hints) == Consistency::consistent;
  return conflict;
}

Checked check_source(const Scoper& scoper, const freqbound::CheckOptions& options, bool thorough,
                     const Run& run) {
  const Source& source = scoper.source();
  const bool only_mined =
      source.facts().empty() && source.summaries().size() == 1 && source.summaries()[0].mined;
  if (only_mined && !options.witness) return {Consistency::consistent};

  // With a summary, narrow scopes come first: they are cheap, and where most conflicts lie.
  std::vector<std::pair<Attributes, bool>> scopes;
  if (!source.summaries().empty()) {
    for (const Fact& fact : source.facts()) scopes.emplace_back(attributes_of(fact.quantity), true);
    scopes.emplace_back(scoper.stated(), true);
  }
  if (source.summaries().empty() || thorough) scopes.emplace_back(scoper.all(), false);
  const Setting setting = setting_for(source, options.fractional);
  Budget budget(run, thorough ? work_for_each(1, run) : Budget::kSecond);
  for (const auto& [attributes, only_named] : scopes) {
    const std::optional<ScopedFacts> facts =
        scoper.gather(attributes, nullptr, only_named, kMostSummaryFactsToCheck);
    if (!facts) continue;
    Budget share = budget.share(facts->complete ? 1 : 0.125);
    const Problem problem(setting, facts->list);
    Fit fit = satisfy(problem,
                      {.whole_rows = setting.whole_rows,
                       .witness = options.witness,
                       .argument = true,
                       .whole_row_work = share.left() / 4},
                      {}, share);
    if (fit.consistency == Consistency::inconsistent)
      return {fit.consistency, std::nullopt, find_conflict(problem, facts->list, fit.contradiction, run)};
    if (fit.consistency == Consistency::consistent && facts->complete)
      return {fit.consistency, std::move(fit.witness)};
  }
  return {only_mined ? Consistency::consistent : Consistency::undecided};
}

}  // namespace fb
