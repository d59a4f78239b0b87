#include "bound/interior/grid_model.h"

#include <algorithm>
#include <utility>

#include "lp/interior/empty_marginals.h"

namespace fb {
namespace {

// The triangles of a face's proof then take 400 MB.
constexpr std::size_t kMostProgramRows = 4096;
constexpr std::size_t kMostSetBytes = std::size_t{256} << 20;
constexpr std::size_t kMostTerms = 4'000'000;
// For one formula. A cost is never in the normal matrix, so as a set of cells it is cheap.
constexpr std::size_t kMostFeaturesInFact = 512;
constexpr std::size_t kMostFeaturesInCost = 8;

void merge_equal_places(FeatureRow::Terms& terms) {
  std::ranges::sort(terms);
  for (std::size_t k = 1; k < terms.size(); ++k) {
    if (terms[k].first == terms[k - 1].first) terms[k].second += std::exchange(terms[k - 1].second, 0);
  }
  std::erase_if(terms, [](const auto& term) { return term.second == 0; });
}

}  // namespace

GridModel::GridModel(const Problem& problem, const CellGrid& cells)
    : layout_(problem, cells), program_{{layout_.grid()}} {}

std::uint32_t GridModel::place_of(std::uint32_t feature) {
  const auto [entry, added] = places_.emplace(feature, places_.size());
  if (added) {
    program_.matrix.features.push_back(layout_.grid().feature(feature));
    known_rows_.push_back(kNone);
  }
  return entry->second;
}

std::optional<FeatureRow> GridModel::sum_of(const LinearForm& form, const Rational& step,
                                            std::size_t most_features, Budget& budget) {
  std::vector<CellSet>& sets = program_.matrix.sets;
  FeatureRow sum;
  Integer size;
  for (const Term& term : form) {
    const Integer factor = (term.coefficient / step).numerator();
    const std::optional<FeatureRow::Terms> features = layout_.expand(term.formula, most_features);
    size.add_product(factor.abs(), features ? std::max<std::int64_t>(1, FeatureRow{*features}.size()) : 1);
    if (size > FeatureRow::kMostSize || budget.spent()) return std::nullopt;
    if (features) {
      budget.charge(500 + 50 * features->size());
      for (const auto& [feature, coefficient] : *features)
        sum.features.emplace_back(place_of(feature), coefficient * factor.small());
      continue;
    }
    if ((sets.size() + 1) * layout_.grid().cells() / 8 > kMostSetBytes) return std::nullopt;
    budget.charge(term.formula.nodes().size() * layout_.grid().cells() / 64);
    sum.sets.emplace_back(sets.size(), factor.small());
    sets.push_back(layout_.cells_where(term.formula));
  }
  merge_equal_places(sum.features);
  return sum;
}

bool GridModel::state(const Constraint& constraint, Budget& budget) {
  Rational step = step_of(constraint.form);
  std::optional<FeatureRow> sum = sum_of(constraint.form, step, kMostFeaturesInFact, budget);
  if (!sum) return false;
  Range range = constraint.forbids() ? Range{0, 0} : constraint.range;
  for (std::optional<Rational>* end : {&range.lower, &range.upper}) {
    if (*end) **end /= step;
  }
  stated_.push_back({&constraint, std::move(step), std::move(*sum), std::move(range)});
  return true;
}

bool GridModel::learn_from(std::size_t stated) {
  const Stated& equation = stated_[stated];
  const FeatureRow::Terms& terms = equation.sum.features;
  const auto unknown = [&](const auto& term) { return known_rows_[term.first] == kNone; };
  if (!equation.range.exact() || !equation.sum.sets.empty() || std::ranges::count_if(terms, unknown) != 1)
    return false;
  Rational rest = equation.range.lower.value_or(0);
  for (const auto& term : terms) {
    if (!unknown(term)) rest -= known_[known_rows_[term.first]].value * term.second;
  }
  const auto [feature, coefficient] = *std::ranges::find_if(terms, unknown);
  known_rows_[feature] = static_cast<std::uint32_t>(known_.size());
  known_.push_back({feature, rest / coefficient, stated, coefficient});
  return true;
}

void GridModel::write_rows(const Problem& problem) {
  std::vector<FeatureRow>& rows = program_.matrix.rows;
  std::vector<Range> ranges;
  for (const Known& known : known_) {
    rows.push_back({{{known.feature, 1}}});
    ranges.push_back({known.value, known.value});
  }
  const std::uint32_t constant = place_of(0);
  program_.total_row = known_rows_[constant];
  for (Stated& stated : stated_) {
    FeatureRow rest{{}, stated.sum.sets};
    Rational known;
    for (const auto& term : stated.sum.features) {
      if (known_rows_[term.first] == kNone) {
        rest.features.push_back(term);
      } else {
        known += known_[known_rows_[term.first]].value * term.second;
      }
    }
    if (rest.empty() ? stated.range.holds(known) : !stated.range.lower && !stated.range.upper) continue;
    stated.row = static_cast<std::uint32_t>(rows.size());
    if (stated.constraint == problem.total() && !rest.empty()) program_.total_row = stated.row;
    rows.push_back(std::move(rest));
    Range& range = ranges.emplace_back(stated.range);
    for (std::optional<Rational>* end : {&range.lower, &range.upper}) {
      if (*end) **end -= known;
    }
  }
  if (program_.total_row == kNone) {
    program_.total_row = static_cast<std::uint32_t>(rows.size());
    rows.push_back({{{constant, 1}}});
    ranges.emplace_back();
  }
  std::vector<Rational> ends;
  for (const Range& range : ranges)
    ends.insert(ends.end(), {range.lower.value_or(0), range.upper.value_or(0)});
  Fractions whole = Fractions::from(ends);
  scale_ = std::move(whole.denominator);
  for (std::size_t row = 0; row < ranges.size(); ++row) {
    Limits& limits = program_.limits.emplace_back();
    if (ranges[row].lower) limits.lower = std::move(whole.numerators[2 * row]);
    if (ranges[row].upper) limits.upper = std::move(whole.numerators[2 * row + 1]);
  }
}

void GridModel::write_emptying(Budget& budget) {
  program_.emptying = find_empty_marginals(program_, known_.size(), budget);
  for (const Stated& stated : stated_) {
    if (!stated.constraint->forbids()) continue;
    if (stated.row != kNone && !program_.matrix.rows[stated.row].empty()) program_.emptying[stated.row] -= 1;
    for (const auto& [feature, coefficient] : stated.sum.features) {
      if (known_rows_[feature] != kNone) program_.emptying[known_rows_[feature]] -= coefficient;
    }
  }
}

std::unique_ptr<GridModel> GridModel::build(const Problem& problem, const Targets& targets,
                                            const CellGrid& cells, Budget& budget) {
  if (cells.size() > FeatureGrid::kMostCells) return nullptr;
  std::unique_ptr<GridModel> model(new GridModel(problem, cells));
  std::size_t terms = 0;
  for (const Constraint* constraint : problem.constraints()) {
    if (!model->state(*constraint, budget)) return nullptr;
    terms += model->stated_.back().sum.features.size();
    if (terms > kMostTerms) return nullptr;
  }
  for (bool learnt = true; learnt && !budget.spent(); budget.charge(5 * terms)) {
    learnt = false;
    for (std::size_t k = 0; k < model->stated_.size(); ++k) learnt = model->learn_from(k) || learnt;
  }
  model->write_rows(problem);
  if (model->program_.limits.size() > kMostProgramRows) return nullptr;
  model->write_emptying(budget);
  for (const Formula& target : targets.formulae) {
    std::optional<FeatureRow> sum = model->sum_of({{1, target}}, 1, kMostFeaturesInCost, budget);
    if (!sum) return nullptr;
    model->program_.matrix.rows.push_back(std::move(*sum));
  }
  return model;
}

std::vector<std::pair<const Constraint*, Rational>> GridModel::uses(const std::vector<Integer>& multipliers,
                                                                    const Rational& unit) const {
  std::vector<Rational> on_known(multipliers.begin(), multipliers.begin() + std::ssize(known_));
  std::vector<Rational> on_stated(stated_.size());
  const auto use = [&](std::size_t stated, const Rational& multiplier) {
    if (multiplier.is_zero()) return;
    on_stated[stated] += multiplier;
    for (const auto& [feature, coefficient] : stated_[stated].sum.features) {
      if (known_rows_[feature] != kNone) on_known[known_rows_[feature]] -= multiplier * coefficient;
    }
  };
  for (std::size_t k = 0; k < stated_.size(); ++k) {
    if (stated_[k].row != kNone) use(k, multipliers[stated_[k].row]);
  }
  for (std::size_t row = known_.size(); row-- > 0;)
    use(known_[row].stated, on_known[row] / known_[row].coefficient);
  std::vector<std::pair<const Constraint*, Rational>> used;
  for (std::size_t k = 0; k < stated_.size(); ++k) {
    const Constraint* constraint = stated_[k].constraint;
    // That a form of supports is at least 0 needs no fact.
    if (on_stated[k].is_zero() || (on_stated[k].sign() > 0 && constraint->forbids())) continue;
    used.emplace_back(constraint, unit * on_stated[k] / stated_[k].step);
  }
  return used;
}

}  // namespace fb
