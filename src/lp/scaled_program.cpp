#include "lp/scaled_program.h"

#include <algorithm>
#include <limits>

namespace fb {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

int exponent_of(const Integer& value) { return static_cast<int>(value.bits()) - 1; }

}  // namespace

ScaledProgram::ScaledProgram(const Program& program) : program_(program), row_exponents_(program.rows) {
  for (std::size_t k = 0; k < program.values.size(); ++k) {
    int& exponent = row_exponents_[program.entry_rows[k]];
    exponent = std::max(exponent, exponent_of(program.values[k]));
  }
  // With a cover, no value is larger than its limit, however large a loose limit elsewhere may be.
  int largest = 0;
  const auto include = [&](std::size_t variable) {
    const int row_exponent = variable < rows() ? row_exponents_[variable] : 0;
    const Limits& limits = program.limits[variable];
    if (limits.lower) largest = std::max(largest, exponent_of(*limits.lower) - row_exponent);
    if (limits.upper) largest = std::max(largest, exponent_of(*limits.upper) - row_exponent);
  };
  for (const std::uint32_t row : program.cover_rows) include(row);
  for (std::size_t v = 0; program.cover_rows.empty() && v < program.variables(); ++v) include(v);
  value_exponent_ = largest - kValueBits;
  read_new_columns();
  read_costs();
}

void ScaledProgram::read_limits(std::size_t variable) {
  const int exponent = -value_exponent_ - (variable < rows() ? row_exponents_[variable] : 0);
  const Limits& limits = program_.limits[variable];
  lower_[variable] = limits.lower ? limits.lower->to_double(exponent) : -kInfinity;
  upper_[variable] = limits.upper ? limits.upper->to_double(exponent) : kInfinity;
}

void ScaledProgram::read_costs() {
  cost_exponent_ = 0;
  for (const Integer& cost : program_.cost) cost_exponent_ = std::max(cost_exponent_, exponent_of(cost));
  for (std::size_t j = 0; j < cost_.size(); ++j) cost_[j] = program_.cost[j].to_double(-cost_exponent_);
}

void ScaledProgram::read_new_columns() {
  const std::size_t known = lower_.size();
  lower_.resize(program_.variables());
  upper_.resize(program_.variables());
  for (std::size_t v = known; v < lower_.size(); ++v) read_limits(v);
  for (std::size_t j = cost_.size(); j < program_.columns(); ++j)
    cost_.push_back(program_.cost[j].to_double(-cost_exponent_));
  for (std::size_t k = values_.size(); k < program_.values.size(); ++k) {
    values_.push_back(program_.values[k].to_double(-row_exponents_[program_.entry_rows[k]]));
  }
}

}  // namespace fb
