#include "lp/rationalise.h"

#include <cmath>
#include <utility>

namespace fb {
namespace {

// Past this error in a numerator, any value would seem to fit.
constexpr double kLargestError = 0.05;
constexpr double kLargestNumerator = 0x1p52;

// The first denominator of a continued fraction that brings `value` within `tolerance`; 0 if too large.
double denominator_of(double value, double tolerance) {
  double previous = 0;
  double current = 1;
  double rest = value - std::floor(value);
  while (std::abs(value * current - std::rint(value * current)) > tolerance * current) {
    rest = 1 / rest;
    previous = std::exchange(current, std::floor(rest) * current + previous);
    rest -= std::floor(rest);
    if (!(tolerance * current < kLargestError)) return 0;
  }
  return current;
}

}  // namespace

std::optional<Fractions> rationalise(std::span<const double> values, double tolerance) {
  double denominator = 1;
  for (const double value : values) {
    if (value == 0) continue;
    if (!(std::abs(value) < kLargestNumerator)) return std::nullopt;
    denominator *= denominator_of(value * denominator, tolerance * denominator);
    if (denominator == 0) return std::nullopt;
  }
  Fractions result{{}, static_cast<std::int64_t>(denominator)};
  result.numerators.reserve(values.size());
  for (const double value : values) {
    const double numerator = value * denominator;
    if (!(std::abs(numerator) < kLargestNumerator)) return std::nullopt;
    result.numerators.emplace_back(static_cast<std::int64_t>(numerator + std::copysign(0.5, numerator)));
  }
  return result;
}

}  // namespace fb
