// The search keeps no proofs, so each claim is proved again, from the facts nearest to the group first: its
// own cell, then its lines and planes, then everything. That is quick on a large table, and reads best.
#include "audit/arguments.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <map>

#include "bound/answer.h"
#include "bound/check.h"
#include "bound/explain.h"
#include "model/formula_text.h"

namespace fb {
namespace {

// Two arguments that differ only in one >= and <= are one equation.
void join_as_equation(std::vector<std::string>& ends) {
  const auto [lower, upper] = std::ranges::mismatch(ends[0], ends[1]);
  if (lower == ends[0].end() || *lower != '>' || upper == ends[1].end() ||
      !std::equal(lower + 1, ends[0].end(), upper + 1, ends[1].end()))
    return;
  ends[0].erase(lower);
  ends.pop_back();
}

class Arguer {
 public:
  Arguer(const Source& source, const Groups& groups, bool thorough, const Run& run)
      : source_(source),
        groups_(groups),
        thorough_(thorough),
        run_(run),
        setting_(setting_for(source, false)),
        all_(list_of(source.facts())) {
    for (const Fact* fact : all_) {
      fact->quantity.for_each_atom([&](Atom atom) {
        FactList& list = by_atom_[atom];
        if (list.empty() || list.back() != fact) list.push_back(fact);
      });
    }
    with_files_ = !source.releases().empty() || std::ranges::any_of(all_, [&](const Fact* fact) {
      return fact->origin.file != all_[0]->origin.file;
    });
  }

  [[nodiscard]] std::string argue(const Examined& examined, Exposure kind, Budget& budget) const {
    const Formula formula = groups_.formula(examined.group);
    const Extent& extent = examined.extent;
    const std::vector<FactList> circles = circles_around(examined.group);
    std::vector<std::string> steps;
    const auto add = [&](const Formula& subject, bool upper, const Integer& value) {
      steps.push_back(prove({{{1, subject}}}, upper, value, circles, budget));
    };
    if (extent.lower > 0) add(formula, false, extent.lower);
    if (kind != Exposure::uniform) add(formula, true, extent.upper.value_or(0));
    if (steps.size() == 2) join_as_equation(steps);
    for (std::size_t k = 0; k < examined.shares.size() && extent.lower > 0; ++k)
      add(formula & !groups_.formula({{examined.shares[k]}}), true, 0);
    return fmt::format("{}", fmt::join(steps, "\n"));
  }

 private:
  // The facts that name some of the group's values, fewest first.
  [[nodiscard]] std::vector<FactList> circles_around(const Group& group) const {
    constexpr std::size_t kMostChoices = 5;
    std::vector<const FactList*> naming;
    for (const Choice choice : group.choices) {
      const auto found = by_atom_.find({choice.attribute, choice.label});
      if (found != by_atom_.end() && naming.size() < kMostChoices) naming.push_back(&found->second);
    }
    std::ranges::stable_sort(naming, {}, [](const FactList* facts) { return facts->size(); });
    std::vector<FactList> circles;
    for (std::size_t subset = 1; subset < std::size_t{1} << naming.size(); ++subset) {
      const FactList& shortest = *naming[static_cast<std::size_t>(std::countr_zero(subset))];
      if (shortest.size() > kMostFactsInCircle) continue;
      std::ranges::copy_if(shortest, std::back_inserter(circles.emplace_back()), [&](const Fact* fact) {
        for (std::size_t k = 0; k < naming.size(); ++k) {
          if ((subset >> k & 1) != 0 && !std::ranges::binary_search(*naming[k], fact)) return false;
        }
        return true;
      });
    }
    std::erase(circles, FactList());
    std::ranges::stable_sort(circles, {}, &FactList::size);
    return circles;
  }

  // Empty unless these facts suffice.
  [[nodiscard]] std::string attempt(const FactList& facts, const Conclusion& conclusion,
                                    std::int64_t whole_row_work, Budget& budget) const {
    constexpr std::size_t kShortEnough = 2;
    budget.charge(2000 * facts.size());
    if (budget.spent()) return "";
    const Problem problem(setting_, facts);
    const Interval interval =
        Session(problem, {&conclusion.quantity, 1}, {.plain_arguments = true}, budget)
            .interval(0, {.whole_rows = true, .argument = true, .whole_row_work = whole_row_work}, budget,
                      conclusion.upper ? Ends::upper : Ends::lower);
    const End& end = conclusion.upper ? interval.upper : interval.lower;
    if (!end.bound || (conclusion.upper ? *end.bound > conclusion.value : *end.bound < conclusion.value))
      return "";
    const Conclusion proved{conclusion.quantity, conclusion.upper, *end.bound};
    if (facts.size() <= kShortEnough || !thorough_)
      return argument_text(problem, end.argument, proved, with_files_);
    const ShortArgument best = shorten(problem, end.argument, proved, run_);
    return argument_text(best.problem, best.argument, proved, with_files_);
  }

  [[nodiscard]] std::string prove(const Quantity& quantity, bool upper, const Integer& value,
                                  std::span<const FactList> circles, Budget& budget) const {
    const Conclusion conclusion{&quantity, upper, value};
    std::string text;
    if (source_.summaries().empty()) {
      for (std::size_t k = 0; k < circles.size() && text.empty(); ++k)
        text = attempt(circles[k], conclusion, 0, budget);
      if (text.empty()) text = attempt(all_, conclusion, budget.left() / 2, budget);
    } else if (!budget.spent()) {
      budget.charge(100 * Budget::kMillisecond);
      BoundOptions options;
      options.explain = true;
      const Answer answer = answer_queries(source_, {&quantity, 1}, options, run_)[0];
      const AnswerEnd& end = upper ? answer.upper : answer.lower;
      if (end.bound == value) text = end.explanation;
    }
    if (!text.empty()) return text;
    return fmt::format(
        "{} {} {}, by an exact search; no short argument was found within the limit, and `bound --explain` "
        "looks for longer",
        linear_text(source_.schema(), quantity.terms), upper ? "<=" : ">=", value);
  }

  static constexpr std::size_t kMostFactsInCircle = 5000;

  const Source& source_;
  const Groups& groups_;
  // Whether there is time to look for the shortest argument.
  bool thorough_;
  const Run& run_;
  Setting setting_;
  FactList all_;
  // In the order of the source, and so of their addresses.
  std::map<Atom, FactList> by_atom_;
  bool with_files_ = false;
};

}  // namespace

std::vector<std::string> argue(const Source& source, const Groups& groups,
                               std::span<const Examined* const> exposed, std::uint64_t threshold,
                               const Run& run) {
  constexpr std::size_t kMostShortened = 100;
  std::vector<std::string> arguments(exposed.size());
  if (exposed.empty()) return arguments;
  const Arguer arguer(source, groups, exposed.size() <= kMostShortened, run);
  const std::int64_t work =
      work_for_each(1, run) / static_cast<std::int64_t>(std::max<std::size_t>(exposed.size(), 8));
  run.parallel_for(exposed.size(), [&](std::size_t k) {
    Budget budget(run, work);
    arguments[k] = arguer.argue(*exposed[k], kind_of(*exposed[k], threshold), budget);
  });
  return arguments;
}

}  // namespace fb
