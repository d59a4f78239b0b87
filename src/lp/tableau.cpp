#include "lp/tableau.h"

#include <algorithm>
#include <cmath>
#include <new>
#include <numeric>
#include <utility>

namespace fb {
namespace {

constexpr double kDust = 1e-13;
constexpr double kSingular = 1e-9;

}  // namespace

Tableau::Tableau(const ScaledProgram& program)
    : program_(program),
      height_((program.rows() / kColumnPadding + 1) * kColumnPadding),
      direction_(height_) {
  make_rows_basic();
}

void Tableau::make_rows_basic() {
  basic_.resize(program_.rows());
  std::ranges::iota(basic_, 0U);
  position_ = basic_;
  is_basic_.assign(rows(), 1);
  nonbasic_.clear();
  norms_.clear();
  columns_added();
}

void Tableau::columns_added() {
  position_.resize(rows() + program_.columns(), kParked);
  is_basic_.resize(position_.size());
}

void Tableau::keep_norms(bool wanted) {
  if (std::exchange(weighing_, wanted) || !wanted) return;
  for (std::size_t slot = 0; slot < slots(); ++slot)
    dot_columns({writable(slot), height_, 1}, column(slot), &norms_[slot]);
}

void Tableau::activate(std::size_t variable) {
  const std::size_t slot = slots();
  if (slot == capacity_) {
    capacity_ = std::max(2 * capacity_, std::min(program_.columns(), 4 * height_));
    auto larger = hwy::AllocateAligned<double>(capacity_ * height_);
    if (!larger) throw std::bad_alloc();
    std::copy_n(entries_.get(), slot * height_, larger.get());
    entries_ = std::move(larger);
  }
  double* added = writable(slot);
  std::fill_n(added, height_, 0.0);
  // Raising this column while a nonbasic row stays put acts like lowering that row.
  program_.for_each_entry(variable - rows(), [&](std::uint32_t row, double value) {
    if (is_basic(row)) {
      added[position_[row]] += value;
    } else {
      const double weight = -value;
      add_weighted_columns({writable(position_[row]), height_, 1}, &weight, added);
    }
  });
  norms_.emplace_back();
  if (weighing_) dot_columns({added, height_, 1}, added, &norms_.back());
  position_[variable] = static_cast<std::uint32_t>(slot);
  nonbasic_.push_back(static_cast<std::uint32_t>(variable));
}

void Tableau::park(std::size_t slot) {
  const std::uint32_t parked = nonbasic_[slot];
  const std::size_t last = slots() - 1;
  if (slot != last) std::copy_n(column(last), height_, writable(slot));
  norms_[slot] = norms_[last];
  nonbasic_[slot] = nonbasic_[last];
  position_[nonbasic_[slot]] = static_cast<std::uint32_t>(slot);
  position_[parked] = kParked;
  norms_.pop_back();
  nonbasic_.pop_back();
}

const std::vector<double>& Tableau::read_row(std::size_t row) {
  read_ = row;
  row_.resize(slots());
  const double* entry = entries_.get();
  for (std::size_t slot = 0; slot < row_.size(); ++slot) {
    const double value = entry[slot * height_ + row];
    row_[slot] = std::abs(value) > kDust ? value : 0;
  }
  return row_;
}

void Tableau::pivot(std::size_t slot, std::vector<double>& reduced_costs) {
  // One rank-one update does all of it, the pivot row and column too, given these two adjusted entries.
  const double inverse = 1 / row_[slot];
  const double* entering = column(slot);
  for (std::size_t i = 0; i < height_; ++i) direction_[i] = entering[i] * inverse;
  direction_[read_] += inverse;
  const double step = reduced_costs[slot] * inverse;
  row_[slot] = 0;
  for (std::size_t j = 0; j < row_.size(); ++j) reduced_costs[j] -= step * row_[j];
  reduced_costs[slot] = step;
  subtract_outer_product(columns(), direction_.data(), row_.data(), weighing_ ? norms_.data() : nullptr);
  direction_[read_] = inverse;
  std::ranges::copy(direction_, writable(slot));
  norms_[slot] = (norms_[slot] + 1) * inverse * inverse - 1;

  std::swap(basic_[read_], nonbasic_[slot]);
  position_[basic_[read_]] = static_cast<std::uint32_t>(read_);
  position_[nonbasic_[slot]] = static_cast<std::uint32_t>(slot);
  is_basic_[basic_[read_]] = 1;
  is_basic_[nonbasic_[slot]] = 0;
}

void Tableau::rebuild() {
  const std::vector<std::uint32_t> was_basic = basic_;
  const std::vector<std::uint32_t> was_nonbasic = nonbasic_;
  std::vector<std::uint8_t> stays(is_basic_.begin(), is_basic_.begin() + static_cast<std::ptrdiff_t>(rows()));
  make_rows_basic();
  for (const std::uint32_t variable : was_basic) {
    if (variable < rows()) continue;
    activate(variable);
    const double* added = column(slots() - 1);
    std::size_t best = rows();  // padding, which is 0
    for (std::size_t i = 0; i < rows(); ++i) {
      if (stays[i] == 0 && std::abs(added[i]) > std::abs(added[best])) best = i;
    }
    if (std::abs(added[best]) < kSingular) continue;
    stays[best] = 1;
    std::vector<double> no_costs(slots());
    read_row(best);
    pivot(slots() - 1, no_costs);
  }
  for (const std::uint32_t variable : was_nonbasic) {
    if (variable >= rows()) activate(variable);
  }
}

}  // namespace fb
