#include "bound/itemset_methods.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <set>
#include <utility>

#include "base/errors.h"
#include "bound/proportion.h"
#include "deduce/left_out.h"
#include "deduce/subset_ranges.h"
#include "model/fact_text.h"
#include "model/formula_text.h"
#include "model/truth_table.h"

namespace fb {
namespace {

using Mask = SubsetRanges::Mask;

std::vector<Atom> items_of(const Quantity& query) {
  std::set<Atom> items;
  query.for_each_atom([&](Atom atom) { items.insert(atom); });
  if (items.size() > kMostItemsByRules) {
    fail("this method takes queries of at most {} items, and one has {}; the method lp takes any",
         kMostItemsByRules, items.size());
  }
  return std::ranges::to<std::vector>(items);
}

class ItemsetBounder {
 public:
  ItemsetBounder(const Source& source, const Setting& setting, const Quantity& query,
                 const BoundOptions& options, const Run& run)
      : source_(source),
        options_(options),
        by_rules_(options.method == freqbound::Method::rules),
        items_(items_of(query)),
        ranges_(0, 0) {
    read_facts(Problem(setting, list_of(source.facts())));
    std::vector<std::vector<bool>> frequent(source.summaries().size(), std::vector<bool>(ranges_.subsets()));
    for (Mask set = 0; set < ranges_.subsets(); ++set) {
      run.throw_if_stopped();
      if (has_two_values_of_one_attribute(set)) ranges_.reduce_upper(set, {0});
      for (auto&& [part, known] : std::views::zip(source.summaries(), frequent))
        read_summary(part, set, known);
      if (!by_rules_) ranges_.apply_monotonicity(set);
      if (by_rules_ && !ranges_.pinned(set)) ranges_.apply_rules(set);
    }
  }

  [[nodiscard]] AnswerEnd end(const LinearForm& form, bool upper) const {
    const Rational step = step_of(form) * (upper ? -1 : 1);
    std::vector<Integer> values = cell_values(form, step);
    const Integer trivial = std::min(Integer(), std::ranges::min(values)) * ranges_.upper(0).value;
    to_subset_coefficients(values);
    const Integer summed = ranges_.least_sum(values);
    const Integer least = std::max(summed, trivial);
    AnswerEnd end{.reason = Reason::method};
    if (least.abs() * 2 >= infinite_) return end;
    end.bound = step * least / scale_;
    if (!options_.explain) return end;
    const std::string conclusion =
        fmt::format("{} {}", upper ? "<=" : ">=", value_text(*end.bound, source_.unit() == Unit::share));
    const std::string subject = linear_text(source_.schema(), form);
    end.explanation = summed < trivial ? fmt::format("{} {}, in any data set", subject, conclusion)
                                       : explanation(form, subject, values, step, conclusion);
    return end;
  }

 private:
  [[nodiscard]] Mask bit_of(Atom atom) const {
    const auto place = std::ranges::lower_bound(items_, atom);
    return place != items_.end() && *place == atom ? Mask{1} << (place - items_.begin()) : 0;
  }

  [[nodiscard]] std::vector<Atom> atoms_of(Mask set) const {
    std::vector<Atom> atoms;
    for (; set != 0; set &= set - 1) atoms.push_back(items_[static_cast<std::size_t>(std::countr_zero(set))]);
    return atoms;
  }

  [[nodiscard]] bool has_two_values_of_one_attribute(Mask set) const {
    const std::vector<Atom> atoms = atoms_of(set);
    return std::ranges::adjacent_find(atoms, {}, &Atom::attribute) != atoms.end();
  }

  [[nodiscard]] std::optional<Mask> itemset_of(const LinearForm& form) const {
    if (form.size() != 1 || form[0].coefficient != 1) return std::nullopt;
    Mask set = 0;
    for (const Formula::Node& node : form[0].formula.nodes()) {
      if (node.op == Formula::Op::all) continue;
      if (node.op != Formula::Op::atom || bit_of(node.atom()) == 0) return std::nullopt;
      set |= bit_of(node.atom());
    }
    return set;
  }

  void read_facts(const Problem& problem) {
    std::vector<std::pair<Mask, const Range*>> known;
    Rational largest = source_.total().value_or(1);
    for (const Constraint* constraint : problem.constraints()) {
      const std::optional<Mask> set = itemset_of(constraint->form);
      if (!set) continue;
      known.emplace_back(*set, &constraint->range);
      for (const std::optional<Rational>& end : {constraint->range.lower, constraint->range.upper}) {
        scale_ = lcm(scale_, end.value_or(0).denominator());
        largest = std::max(largest, end.value_or(0));
      }
    }
    // So far above any sum of known values that a sum which holds it is plainly unbounded.
    infinite_ = (largest * scale_).ceil() * Integer::power(2, 512);
    ranges_ = SubsetRanges(items_.size(), infinite_);
    for (const auto& [set, range] : known) {
      if (range->lower) ranges_.raise_lower(set, {(*range->lower * scale_).numerator()});
      if (range->upper) ranges_.reduce_upper(set, {(*range->upper * scale_).numerator()});
    }
  }

  void read_summary(const SummaryPart& part, Mask set, std::vector<bool>& frequent) {
    const Summary& summary = *part.summary;
    std::vector<Item> items;
    bool candidate = true;
    for (const Atom atom : atoms_of(set)) {
      if (!part.saw(source_.schema()[atom.attribute])) return;
      items.push_back(part.item_of(atom).value_or(UINT32_MAX));
      const Attribute& attribute = source_.schema()[atom.attribute];
      if (items.back() == UINT32_MAX && !part.is_rare(attribute, atom.value)) {
        const Range rows = part.unlisted_rows(attribute, {&atom.value, 1});
        if (set != bit_of(atom) || !rows.lower || !rows.upper) return;
        ranges_.raise_lower(set, {scale_ * rows.lower->numerator()});
        return ranges_.reduce_upper(set, {scale_ * rows.upper->numerator()});
      }
      candidate = candidate && frequent[set ^ bit_of(atom)];
    }
    std::ranges::sort(items);
    const Integer threshold = scale_ * summary.min_count;
    if (const auto node = summary.sets.find(items)) {
      ranges_.raise_lower(set, {scale_ * summary.sets.count[*node]});
      ranges_.reduce_upper(
          set, {scale_ * (summary.count_upper.empty() ? summary.sets.count : summary.count_upper)[*node]});
      frequent[set] = true;
    } else if (summary.kind == Summary::Kind::budget && items.back() != UINT32_MAX) {
      return read_left_out(summary, items, set, candidate, frequent);
    } else if (candidate && summary.count_upper.empty()) {
      // The counts of derivable sets are part of the summary, whatever the method.
      SubsetRanges::Bound lower = ranges_.lower(set);
      SubsetRanges::Bound upper = ranges_.upper(set);
      ranges_.apply_rules(set);
      frequent[set] = ranges_.pinned(set) && ranges_.lower(set).value >= threshold;
      if (!frequent[set] && !by_rules_) ranges_.reset(set, std::move(lower), std::move(upper));
    }
    if (!frequent[set] && !options_.ignore_threshold && summary.shows_rare(items.size()))
      ranges_.reduce_upper(set, {threshold - scale_});
  }

  // For a set of named items that a budget summary does not store. It has no threshold on them.
  void read_left_out(const Summary& summary, const std::vector<Item>& items, Mask set, bool candidate,
                     std::vector<bool>& known) {
    if (!candidate || has_two_values_of_one_attribute(set)) return;
    if (const std::optional<CountRange> range = left_out_range(summary, items)) {
      ranges_.raise_lower(set, {scale_ * range->lower});
      ranges_.reduce_upper(set, {scale_ * range->upper});
    } else {
      ranges_.apply_rules(set);
    }
    known[set] = ranges_.pinned(set);
  }

  // The form's value in each cell, in units of `step`, with each item taken as a yes/no attribute.
  [[nodiscard]] std::vector<Integer> cell_values(const LinearForm& form, const Rational& step) const {
    CellGrid grid;
    for (std::uint32_t k = 0; k < items_.size(); ++k) grid.axes.push_back({k, {0, Atom::kYes}});
    TruthTables tables(grid);
    std::vector<Integer> values(ranges_.subsets());
    for (Term term : form) {
      term.formula.map_atoms(
          [&](Atom atom) { return Atom{static_cast<std::uint32_t>(std::countr_zero(bit_of(atom)))}; });
      const Integer entry = (term.coefficient / step).numerator();
      tables.for_each_cell(term.formula, [&](std::uint32_t cell) { values[cell] += entry; });
    }
    return values;
  }

  [[nodiscard]] std::string explanation(const LinearForm& form, const std::string& subject,
                                        const std::vector<Integer>& coefficients, const Rational& step,
                                        const std::string& conclusion) const {
    LinearForm sum;
    Mask last = 0;
    for (Mask set = 0; set < coefficients.size(); ++set) {
      if (coefficients[set].is_zero()) continue;
      sum.push_back({step * coefficients[set], Formula::conjunction(atoms_of(set))});
      last = set;
    }
    const bool upper = step.sign() < 0;
    if (sum.size() != 1 || sum[0].coefficient != 1) {
      if (proportion(source_.schema(), sum, form))
        return fmt::format("{} {}, from the range of each itemset", subject, conclusion);
      return fmt::format("{} = {} {}, by inclusion-exclusion", subject, linear_text(source_.schema(), sum),
                         conclusion);
    }
    const std::optional<Mask> rule = (upper ? ranges_.upper(last) : ranges_.lower(last)).rule;
    if (!rule)
      return fmt::format(
          "{} {}, as {}", subject, conclusion,
          !upper && ranges_.lower(last).value.is_zero() ? "no count is negative" : "the source says");
    const Mask absent = last ^ *rule;
    sum.clear();
    for (Mask extra = (absent - 1) & absent; sum.empty() || extra != absent; extra = (extra - 1) & absent) {
      sum.push_back(
          {std::popcount(absent ^ extra) % 2 == 1 ? 1 : -1, Formula::conjunction(atoms_of(*rule | extra))});
    }
    const Formula cell =
        Formula::conjunction(atoms_of(*rule)) & Formula::conjunction(atoms_of(absent), ~std::uint64_t{0});
    return fmt::format("{} {} {} {}, by the rule of depth {} that [{}] >= 0", subject,
                       upper ? "<=" : ">=", linear_text(source_.schema(), sum), conclusion,
                       std::popcount(absent), formula_text(source_.schema(), cell));
  }

  const Source& source_;
  const BoundOptions& options_;
  bool by_rules_;
  std::vector<Atom> items_;
  // The ranges count in units of 1 / scale_.
  Integer scale_ = 1;
  Integer infinite_;
  SubsetRanges ranges_;
};

// [F & G] / [G] rises with [F & G] and falls with [!F & G].
AnswerEnd rate_end(const ItemsetBounder& bounder, const Formula& formula, const Formula& condition,
                   bool upper) {
  const AnswerEnd with = bounder.end({{1, formula & condition}}, upper);
  const AnswerEnd without = bounder.end({{1, (!formula) & condition}}, !upper);
  AnswerEnd end{upper ? 1 : 0, std::nullopt, Reason::method};
  if (with.bound && without.bound && (*with.bound + *without.bound).sign() > 0)
    end.bound = *with.bound / (*with.bound + *without.bound);
  if (!with.explanation.empty()) end.explanation = with.explanation + "\n" + without.explanation;
  return end;
}

}  // namespace

Answer by_itemsets(const Source& source, const Setting& setting, const Quantity& query,
                   const BoundOptions& options, const Run& run) {
  const ItemsetBounder bounder(source, setting, query, options, run);
  if (!query.condition) return {bounder.end(query.terms, false), bounder.end(query.terms, true)};
  const Formula& formula = query.terms[0].formula;
  return {rate_end(bounder, formula, *query.condition, false),
          rate_end(bounder, formula, *query.condition, true),
          bounder.end({{1, *query.condition}}, false).bound.value_or(0).sign() <= 0};
}

}  // namespace fb
