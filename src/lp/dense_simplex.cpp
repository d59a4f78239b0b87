#include "lp/dense_simplex.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

namespace fb {
namespace {

std::size_t working_set_size(std::size_t rows) { return 3 * rows + 32; }

// In order, since the order decides ties between pivots, and nth_element leaves it to the library.
template <class Value, class Key = std::identity>
void keep_least(std::vector<Value>& values, std::size_t count, Key key = {}) {
  std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(count), {}, key);
  values.resize(count);
  std::ranges::sort(values, {}, key);
}

// Sparse columns come close to a triangular basis.
std::vector<std::uint32_t> sparsest_columns(const Program& program) {
  std::vector<std::uint32_t> columns(program.columns());
  std::ranges::iota(columns, 0U);
  if (columns.size() <= working_set_size(program.rows)) return columns;
  keep_least(columns, 2 * program.rows,
             [&](std::uint32_t j) { return std::pair(program.rows_of(j).size(), j); });
  return columns;
}

}  // namespace

DenseSimplex::DenseSimplex(const ScaledProgram& program, std::span<const std::uint32_t> first_columns)
    : program_(program),
      tableau_(program),
      places_(program.rows(), Place::basic),
      multipliers_(program.rows()),
      values_(tableau_.height()),
      scratch_(tableau_.height()),
      lower_(program.rows()),
      upper_(program.rows()) {
  columns_added();
  const std::vector<std::uint32_t> own =
      first_columns.empty() ? sparsest_columns(program.exact()) : std::vector<std::uint32_t>();
  for (const std::uint32_t column : first_columns.empty() ? own : first_columns) {
    if (tableau_.position(program.rows() + column) == Tableau::kParked)
      tableau_.activate(program.rows() + column);
  }
}

void DenseSimplex::limits_changed(std::size_t variable) {
  if (tableau_.position(variable) == Tableau::kParked && program_.lower(variable) != 0)
    tableau_.activate(variable);
}

void DenseSimplex::columns_added() {
  tableau_.columns_added();
  const std::size_t known = places_.size();
  places_.resize(program_.rows() + program_.columns(), Place::lower);
  for (std::size_t variable = known; variable < places_.size(); ++variable) limits_changed(variable);
}

Outcome DenseSimplex::solve(Budget& budget) {
  pivots_left_ = 2000 + 200 * program_.rows();
  for (;;) {
    load();
    Phase phase = dual_phase(budget);
    if (phase == Phase::blocked) return Outcome::infeasible;
    if (phase == Phase::done) phase = primal_phase(budget);
    if (phase == Phase::blocked) return Outcome::unbounded;
    if (phase == Phase::stopped) return Outcome::unfinished;
    if (phase == Phase::done && !widened_) return Outcome::optimal;
  }
}

std::vector<double> DenseSimplex::column_values() const {
  std::vector<double> x(program_.columns());
  const auto put = [&](std::size_t variable, double value) {
    if (variable >= program_.rows()) x[variable - program_.rows()] = value;
  };
  for (std::size_t row = 0; row < tableau_.rows(); ++row) put(tableau_.basic(row), values_[row]);
  for (std::size_t slot = 0; slot < slot_values_.size(); ++slot)
    put(tableau_.nonbasic(slot), slot_values_[slot]);
  return x;
}

void DenseSimplex::load() {
  widened_ = false;
  load_reduced_costs();
  for (std::vector<double>* by_slot : slot_arrays()) by_slot->resize(tableau_.slots());
  for (std::size_t slot = 0; slot < tableau_.slots(); ++slot) load_slot(slot);
  for (std::size_t row = 0; row < tableau_.rows(); ++row) load_row(row);
  std::ranges::fill(values_, 0.0);
  add_weighted_columns(tableau_.columns(), slot_values_.data(), values_.data());
}

void DenseSimplex::load_slot(std::size_t slot) {
  const std::uint32_t variable = tableau_.nonbasic(slot);
  const double lower = program_.lower(variable);
  const double upper = program_.upper(variable);
  Place& place = places_[variable];
  if (std::isfinite(upper) && (place == Place::upper || std::isinf(lower))) {
    place = Place::upper;
  } else {
    place = std::isfinite(lower) ? Place::lower : Place::zero;
  }
  slot_values_[slot] = place == Place::upper ? upper : place == Place::lower ? lower : 0;
  moves_[slot] = lower == upper ? 0 : place == Place::upper ? -1 : 1;
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  cost_lower_[slot] = moves_[slot] > 0 ? 0 : -kInfinity;
  cost_upper_[slot] = moves_[slot] < 0 || place == Place::zero ? 0 : kInfinity;
}

void DenseSimplex::load_row(std::size_t row) {
  const std::uint32_t variable = tableau_.basic(row);
  places_[variable] = Place::basic;
  lower_[row] = program_.lower(variable);
  upper_[row] = program_.upper(variable);
}

void DenseSimplex::load_reduced_costs() {
  for (std::size_t row = 0; row < tableau_.rows(); ++row) scratch_[row] = program_.cost(tableau_.basic(row));
  reduced_costs_.resize(tableau_.slots());
  dot_columns(tableau_.columns(), scratch_.data(), reduced_costs_.data());
  for (std::size_t slot = 0; slot < tableau_.slots(); ++slot)
    reduced_costs_[slot] += program_.cost(tableau_.nonbasic(slot));
}

void DenseSimplex::move_along(std::size_t slot, double step) {
  add_weighted_columns({tableau_.columns().data + slot * tableau_.height(), tableau_.height(), 1}, &step,
                       values_.data());
}

// The slot's variable moves by `step` and enters at `row`, which must be the row last read.
void DenseSimplex::exchange(std::size_t row, std::size_t slot, double step, Place leaving_place) {
  move_along(slot, step);
  const double left_at = std::exchange(values_[row], slot_values_[slot] + step);
  places_[tableau_.basic(row)] = leaving_place;
  tableau_.pivot(slot, reduced_costs_);
  load_row(row);
  load_slot(slot);
  // It stays where it is, which may be just past its limit; the next load() puts that right.
  if (std::abs(left_at - slot_values_[slot]) > 1e-3 * kPrimalTolerance) widened_ = true;
  slot_values_[slot] = left_at;
}

std::optional<DenseSimplex::Phase> DenseSimplex::interruption(Budget& budget) {
  budget.charge(300 + tableau_.slots() * (tableau_.height() + 24) / 8);
  if (pivots_left_ == 0 || budget.spent()) return Phase::stopped;
  --pivots_left_;
  if (++pivots_since_check_ < 400 + 3 * tableau_.rows()) return std::nullopt;
  pivots_since_check_ = 0;
  if (!drifted()) return std::nullopt;
  tableau_.rebuild();
  return Phase::restart;
}

// Tries the tableau on arbitrary values of the nonbasic variables.
bool DenseSimplex::drifted() const {
  constexpr double kAllowed = 1e-10;
  std::vector<double> probe(tableau_.slots());
  for (std::size_t slot = 0; slot < probe.size(); ++slot) probe[slot] = std::cos(static_cast<double>(slot));
  Tableau::Vector basics(tableau_.height());
  add_weighted_columns(tableau_.columns(), probe.data(), basics.data());
  std::vector<double> residuals(tableau_.rows());
  const auto add = [&](std::size_t variable, double value) {
    if (variable < tableau_.rows()) {
      residuals[variable] -= value;
    } else {
      program_.for_each_entry(variable - tableau_.rows(),
                              [&](std::uint32_t row, double entry) { residuals[row] += entry * value; });
    }
  };
  for (std::size_t row = 0; row < tableau_.rows(); ++row) add(tableau_.basic(row), basics[row]);
  for (std::size_t slot = 0; slot < probe.size(); ++slot) add(tableau_.nonbasic(slot), probe[slot]);
  return std::ranges::any_of(residuals, [](double residual) { return !(std::abs(residual) < kAllowed); });
}

void DenseSimplex::read_multipliers(const std::vector<double>& by_slot, double sign) {
  for (std::size_t row = 0; row < tableau_.rows(); ++row) {
    multipliers_[row] = tableau_.is_basic(row) ? 0 : sign * by_slot[tableau_.position(row)];
  }
}

// Brings in the parked columns that the multipliers price lowest. False if none is below 0.
bool DenseSimplex::sift(bool with_costs, Budget& budget) {
  const std::size_t rows = tableau_.rows();
  if (tableau_.slots() == program_.columns()) return false;
  budget.charge(program_.exact().entry_rows.size());
  const auto price = [&](std::size_t variable, bool costed) {
    double cost = costed ? program_.cost(variable) : 0;
    program_.for_each_entry(variable - rows,
                            [&](std::uint32_t row, double entry) { cost -= multipliers_[row] * entry; });
    return cost;
  };
  std::vector<std::pair<double, std::size_t>> wanted;
  for (std::size_t variable = rows; variable < places_.size(); ++variable) {
    if (tableau_.position(variable) != Tableau::kParked || program_.upper(variable) == 0) continue;
    const double cost = price(variable, with_costs);
    if (cost < -(with_costs ? kDualTolerance : kPivotTolerance)) {
      wanted.emplace_back(
          -cost * cost / static_cast<double>(1 + program_.exact().rows_of(variable - rows).size()), variable);
    }
  }
  if (const std::size_t most = rows / 2 + 16; wanted.size() > most) keep_least(wanted, most);
  if (wanted.empty()) return false;
  if (with_costs) park_worst_columns(wanted.size());

  for (const auto& [score, variable] : wanted) {
    tableau_.activate(variable);
    budget.charge(program_.exact().rows_of(variable - rows).size() * tableau_.height() / 8);
    for (std::vector<double>* by_slot : slot_arrays()) by_slot->push_back(0);
    load_slot(tableau_.slots() - 1);
    if (with_costs) {
      reduced_costs_.back() = price(variable, true);
    } else {
      perturb_cost(tableau_.slots() - 1, kPerturbation);
    }
  }

  return true;
}

void DenseSimplex::park_worst_columns(std::size_t room) {
  const std::size_t allowed = working_set_size(tableau_.rows());
  if (tableau_.slots() + room <= allowed) return;
  std::vector<std::pair<double, std::uint32_t>> idle;
  for (std::size_t slot = 0; slot < tableau_.slots(); ++slot) {
    const std::uint32_t variable = tableau_.nonbasic(slot);
    if (variable < tableau_.rows() || places_[variable] != Place::lower || program_.lower(variable) != 0)
      continue;
    const double cost = reduced_costs_[slot];
    idle.emplace_back(cost * cost / (1 + tableau_.norms()[slot]), variable);
  }
  std::ranges::sort(idle, std::greater{});
  idle.resize(std::min(idle.size(), tableau_.slots() + room - allowed));
  for (const auto& [score, variable] : idle) {
    const std::size_t slot = tableau_.position(variable);
    if (slot_values_[slot] != 0) widened_ = true;
    tableau_.park(slot);
    for (std::vector<double>* by_slot : slot_arrays()) {
      (*by_slot)[slot] = by_slot->back();
      by_slot->pop_back();
    }
  }
}

}  // namespace fb
