#include "lp/interior/grid_program.h"

#include <cmath>
#include <utility>

#include "lp/rationalise.h"

namespace fb {

double quotient_of(const Integer& a, const Integer& b) {
  const int exponent = b.is_small() ? 0 : -static_cast<int>(b.bits());
  return a.to_double(exponent) / b.to_double(exponent);
}

Integer GridProgram::unit() const {
  if (const std::optional<Integer>& upper = total().upper) return std::max(*upper, Integer(1));
  Integer sum = 1;
  for (const Limits& row : limits) sum += std::max(row.lower.value_or(0).abs(), row.upper.value_or(0).abs());
  return sum * 4;
}

GridCost::GridCost(const GridProgram& program, std::vector<Integer> coefficients)
    : program_(program), coefficients_(std::move(coefficients)) {
  for (const Integer& coefficient : coefficients_)
    exponent_ = std::max(exponent_, static_cast<int>(coefficient.bits()) - 1);
}

std::vector<double> GridCost::bare_multipliers() const {
  std::vector<double> multipliers(program_.limits.size());
  for (const Integer& coefficient : coefficients_) multipliers.push_back(-coefficient.to_double(-exponent_));
  return multipliers;
}

double GridCost::ceiling() const {
  double sum = 0;
  for (const Integer& coefficient : coefficients_) sum += std::max(0.0, coefficient.to_double(-exponent_));
  return sum;
}

double GridCost::scaled(const Integer& numerator, const Integer& denominator) const {
  return quotient_of(numerator, denominator * Integer::power(2, static_cast<std::uint64_t>(exponent_)));
}

Fractions GridCost::fixed_point(const std::vector<double>& multipliers) const {
  constexpr int kBits = 60;
  double size = 1;
  for (std::size_t row = 0; row < multipliers.size(); ++row)
    size += std::abs(multipliers[row]) *
            static_cast<double>(std::max<std::int64_t>(1, program_.matrix.rows[row].size()));
  Fractions fixed{std::vector<Integer>(program_.limits.size())};
  if (!std::isfinite(size)) return completed(std::move(fixed));
  const int places = kBits - 1 - std::ilogb(size);
  const Integer power = Integer::power(2, static_cast<std::uint64_t>(std::abs(places - exponent_)));
  if (places > exponent_) fixed.denominator = power;
  for (std::size_t row = 0; row < fixed.numerators.size(); ++row) {
    fixed.numerators[row] = std::llround(std::ldexp(multipliers[row], places));
    if (places < exponent_) fixed.numerators[row] *= power;
  }
  return completed(std::move(fixed));
}

std::optional<Fractions> GridCost::snapped(std::vector<double> multipliers) const {
  constexpr double kTolerance = 1e-10;
  constexpr int kMostExponent = 20;
  if (exponent_ > kMostExponent) return std::nullopt;
  multipliers.resize(program_.limits.size());
  for (double& multiplier : multipliers) multiplier *= 1 << exponent_;
  std::optional<Fractions> simple = rationalise(multipliers, kTolerance * (1 << exponent_));
  return simple ? std::optional(completed(std::move(*simple))) : std::nullopt;
}

Fractions GridCost::completed(Fractions multipliers) const {
  for (const Integer& coefficient : coefficients_)
    multipliers.numerators.push_back(-coefficient * multipliers.denominator);
  return multipliers;
}

Integer GridCost::of_cell(const Feature& cell) const {
  Integer cost;
  for (std::size_t k = 0; k < coefficients_.size(); ++k) {
    if (!coefficients_[k].is_zero())
      cost.add_product(coefficients_[k], program_.matrix.entry(program_.limits.size() + k, cell));
  }
  return cost;
}

}  // namespace fb
