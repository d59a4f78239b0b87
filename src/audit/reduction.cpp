#include "audit/reduction.h"

#include <algorithm>

namespace fb {
namespace {

// Limits can creep towards each other one row at a time, so passes that only narrow are counted.
constexpr int kMostIdlePasses = 8;
// An elimination may add this many entries to the other rows.
constexpr std::size_t kMostFill = 200;
constexpr int kLargestPivotRowEntry = 4;

bool is_empty(const Limits& limits) { return limits.lower && limits.upper && *limits.lower > *limits.upper; }

// Of a whole x for which factor * x is within the limits.
Limits divided(Limits limits, const Integer& factor) {
  if (factor.sign() < 0) limits = scaled(limits, -1);
  const Integer size = factor.abs();
  if (limits.lower && !size.is_one()) limits.lower = ceil_divide(*limits.lower, size);
  if (limits.upper && !size.is_one()) limits.upper = floor_divide(*limits.upper, size);
  return limits;
}

// One end of the reach of a row: the sum of its finite parts, and how many are infinite.
struct ReachEnd {
  Integer sum{};
  std::size_t infinite = 0;

  void add(const std::optional<Integer>& part) { part ? void(sum += *part) : void(++infinite); }
  // `limit` less all the parts but this one.
  [[nodiscard]] std::optional<Integer> left_for(const std::optional<Integer>& part,
                                                const std::optional<Integer>& limit) const {
    if (!limit || infinite > (part ? 0 : 1)) return std::nullopt;
    return *limit - sum + part.value_or(0);
  }
};

}  // namespace

Integer make_primitive(Terms& terms) {
  Integer divisor = terms[0].second.abs();
  for (std::size_t k = 1; k < terms.size() && !divisor.is_one(); ++k) divisor = gcd(divisor, terms[k].second);
  if (terms[0].second.sign() < 0) divisor = -divisor;
  for (std::size_t k = 0; k < terms.size() && !divisor.is_one(); ++k)
    terms[k].second = floor_divide(terms[k].second, divisor);
  return divisor;
}

Limits scaled(const Limits& limits, const Integer& factor) {
  Limits result = factor.sign() > 0 ? limits : Limits{limits.upper, limits.lower};
  if (result.lower) *result.lower *= factor;
  if (result.upper) *result.upper *= factor;
  return result;
}

void shift(Limits& limits, const Integer& by) {
  if (limits.lower) *limits.lower += by;
  if (limits.upper) *limits.upper += by;
}

void narrow_to(Limits& limits, const Limits& other) {
  if (other.lower > limits.lower) limits.lower = other.lower;
  if (other.upper && (!limits.upper || other.upper < limits.upper)) limits.upper = other.upper;
}

Limits reach_of(const Terms& terms, std::span<const Limits> limits) {
  Limits reach{0, 0};
  for (const auto& [variable, coefficient] : terms) {
    for (const auto& [end, sign] : {std::pair(&reach.lower, 1), {&reach.upper, -1}}) {
      const std::optional<Integer>& own = limits[variable].least_end(sign * coefficient.sign());
      if (!own) end->reset();
      if (own && *end) (*end)->add_product(coefficient, *own);
    }
  }
  return reach;
}

Reduction::Reduction(const Program& program, Budget& budget)
    : rows_(program.rows),
      limits_(program.limits.begin() + static_cast<std::ptrdiff_t>(program.rows), program.limits.end()),
      definitions_(program.columns()),
      scratch_(program.columns()) {
  for (std::size_t row = 0; row < program.rows; ++row) rows_[row].limits = program.limits[row];
  for (std::uint32_t column = 0; column < program.columns(); ++column)
    program.for_each_entry(column, [&](std::uint32_t row, const Integer& value) {
      rows_[row].terms.emplace_back(column, value);
    });
  // Eliminations that add no entries go first.
  for (const std::size_t most_fill : {std::size_t{0}, kMostFill / 16, kMostFill / 4, kMostFill}) {
    for (int idle = 0; idle < kMostIdlePasses && !contradictory_ && !budget.spent();) {
      const Progress progress = pass(most_fill, budget);
      if (!progress.eliminated) idle += progress.narrowed ? 1 : kMostIdlePasses;
    }
  }
  for (LimitedSum& row : rows_) {
    if (!tidy(row)) row.terms.clear();
  }
  drop_empty_rows();
  merge_equal_rows();
}

Reduction::Progress Reduction::pass(std::size_t most_fill, Budget& budget) {
  progress_ = {};
  std::ranges::stable_sort(rows_, {}, [](const LimitedSum& row) { return row.terms.size(); });
  occurrences_.assign(limits_.size(), 0);
  for (const LimitedSum& row : rows_) {
    for (const auto& [variable, coefficient] : row.terms) ++occurrences_[variable];
    budget.charge(100 + 30 * row.terms.size());
  }
  for (LimitedSum& row : rows_) {
    if (contradictory_ || !tidy(row) || !narrow_variables(row)) {
      row.terms.clear();
    } else if (row.limits.fixed() && is_current(row.terms)) {
      eliminate_with(row, most_fill);
    }
  }
  drop_empty_rows();
  if (!progress_.eliminated) merge_equal_rows();
  return progress_;
}

bool Reduction::is_current(const Terms& terms) const {
  return std::ranges::all_of(terms, [&](const auto& term) { return is_free(term.first); });
}

// Rewrites the definitions that the terms need, innermost first. Chains can be too long to recurse.
void Reduction::bring_up_to_date(const Terms& terms) {
  std::vector<Sum*> pending;
  const auto push_stale = [&](const Terms& some) {
    const std::size_t before = pending.size();
    for (const auto& [variable, coefficient] : some) {
      std::optional<Sum>& definition = definitions_[variable];
      if (definition && !is_current(definition->terms)) pending.push_back(&*definition);
    }
    return pending.size() > before;
  };
  for (push_stale(terms); !pending.empty();) {
    Sum& definition = *pending.back();
    if (push_stale(definition.terms)) continue;
    Sum current = expand(definition.terms);
    definition = {std::move(current.terms), definition.constant + current.constant};
    pending.pop_back();
  }
}

// The definitions that it needs must be up to date.
Sum Reduction::expand(const Terms& terms) {
  Sum sum;
  const auto add = [&](std::uint32_t variable, const Integer& a, const Integer& b) {
    if (scratch_[variable].is_zero()) sum.terms.emplace_back(variable, 0);
    scratch_[variable].add_product(a, b);
  };
  for (const auto& [variable, coefficient] : terms) {
    const std::optional<Sum>& definition = definitions_[variable];
    if (!definition) {
      add(variable, coefficient, 1);
      continue;
    }
    sum.constant.add_product(coefficient, definition->constant);
    for (const auto& [inner, factor] : definition->terms) add(inner, coefficient, factor);
  }
  for (auto& [variable, coefficient] : sum.terms) coefficient = std::exchange(scratch_[variable], 0);
  std::erase_if(sum.terms, [](const auto& term) { return term.second.is_zero(); });
  std::ranges::sort(sum.terms, {}, &Terms::value_type::first);
  return sum;
}

Sum Reduction::express(std::span<const std::uint32_t> columns) {
  Terms terms;
  terms.reserve(columns.size());
  for (const std::uint32_t column : columns) terms.emplace_back(column, 1);
  bring_up_to_date(terms);
  return expand(terms);
}

bool Reduction::tidy(LimitedSum& row) {
  if (!row.limits.lower && !row.limits.upper) return false;
  if (!is_current(row.terms)) {
    bring_up_to_date(row.terms);
    Sum current = expand(row.terms);
    row.terms = std::move(current.terms);
    shift(row.limits, -current.constant);
  }
  if (row.terms.empty()) {
    contradictory_ = contradictory_ || row.limits.violation(0, 1) != 0;
    return false;
  }
  row.limits = divided(std::move(row.limits), make_primitive(row.terms));
  contradictory_ = contradictory_ || is_empty(row.limits);
  return true;
}

bool Reduction::narrow_variables(const LimitedSum& row) {
  ReachEnd least;
  ReachEnd most;
  for (const auto& [variable, coefficient] : row.terms) {
    const Limits part = scaled(limits_[variable], coefficient);
    least.add(part.lower);
    most.add(part.upper);
  }
  if ((!row.limits.lower || (least.infinite == 0 && least.sum >= *row.limits.lower)) &&
      (!row.limits.upper || (most.infinite == 0 && most.sum <= *row.limits.upper)))
    return false;
  for (const auto& [variable, coefficient] : row.terms) {
    const Limits part = scaled(limits_[variable], coefficient);
    narrow(variable, divided({most.left_for(part.upper, row.limits.lower),
                              least.left_for(part.lower, row.limits.upper)},
                             coefficient));
  }
  return row.terms.size() > 1;
}

void Reduction::narrow(std::uint32_t variable, const Limits& limits) {
  Limits& own = limits_[variable];
  if (limits.lower <= own.lower && (!limits.upper || (own.upper && own.upper <= limits.upper))) return;
  narrow_to(own, limits);
  progress_.narrowed = true;
  contradictory_ = contradictory_ || is_empty(own);
  if (!own.fixed()) return;
  definitions_[variable] = Sum{{}, own.lower.value_or(0)};
  progress_.eliminated = true;
}

// The row then keeps the eliminated variable within its limits.
void Reduction::eliminate_with(LimitedSum& row, std::size_t most_fill) {
  const auto cost = [&](const auto& term) {
    return term.second.abs().is_one() ? occurrences_[term.first] : UINT32_MAX;
  };
  const auto pivot = std::ranges::min_element(row.terms, {}, cost);
  if (cost(*pivot) == UINT32_MAX) return;
  const auto [variable, sign] = *pivot;
  const std::uint32_t others = std::max(occurrences_[variable], 1U) - 1;
  if (row.terms.size() > 2 && ((row.terms.size() - 2) * std::max(others, 1U) > most_fill ||
                               std::ranges::any_of(row.terms, [](const auto& term) {
                                 return term.second.abs() > kLargestPivotRowEntry;
                               })))
    return;
  row.terms.erase(pivot);
  for (auto& [other, coefficient] : row.terms) {
    coefficient *= -sign;
    occurrences_[other] += std::min(others, UINT32_MAX / 2 - occurrences_[other]);
  }
  const Integer constant = sign * row.limits.lower.value_or(0);
  definitions_[variable] = Sum{row.terms, constant};
  row.limits = limits_[variable];
  shift(row.limits, -constant);
  progress_.eliminated = true;
}

void Reduction::merge_equal_rows() {
  std::ranges::stable_sort(rows_, {}, &LimitedSum::terms);
  LimitedSum* kept = nullptr;
  for (LimitedSum& row : rows_) {
    if (kept == nullptr || kept->terms != row.terms) {
      kept = &row;
      continue;
    }
    narrow_to(kept->limits, row.limits);
    contradictory_ = contradictory_ || is_empty(kept->limits);
    progress_.narrowed = true;
    row.terms.clear();
  }
  drop_empty_rows();
}

void Reduction::drop_empty_rows() {
  std::erase_if(rows_, [](const LimitedSum& row) { return row.terms.empty(); });
}

}  // namespace fb
