#include "base/rational.h"

#include <flint/fmpq.h>
#include <flint/fmpz.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/errors.h"
#include "base/flint_memory.h"

namespace fb {
namespace {

// Then the textbook formulae stay within small integers, and FLINT need not be loaded.
bool are_short(const Rational& a, const Rational& b) {
  const auto bits = [](const Rational& x) { return std::max(x.numerator().bits(), x.denominator().bits()); };
  return bits(a) + bits(b) < 62;
}

}  // namespace

Rational::Rational(Integer numerator, Integer denominator)
    : numerator_(std::move(numerator)), denominator_(std::move(denominator)) {
  ensure(!denominator_.is_zero(), "a denominator is not zero");
  if (is_whole()) return;
  if (numerator_.is_small() && denominator_.is_small()) {
    const std::int64_t divisor = gcd(numerator_, denominator_).small() * denominator_.sign();
    numerator_ = numerator_.small() / divisor;
    denominator_ = denominator_.small() / divisor;
  } else {
    _fmpq_canonicalise(numerator_.fmpz(), denominator_.fmpz());
  }
}

Rational Rational::from_double(double value) {
  constexpr int kBits = std::numeric_limits<double>::digits;
  int exponent = 0;
  Integer mantissa = Integer::from_double(std::ldexp(std::frexp(value, &exponent), kBits));
  exponent -= kBits;
  const Integer scale = Integer::power(2, static_cast<std::uint64_t>(std::abs(exponent)));
  return exponent >= 0 ? Rational(mantissa * scale) : Rational(std::move(mantissa), scale);
}

std::string Rational::to_string() const {
  return is_whole() ? numerator_.to_string() : numerator_.to_string() + "/" + denominator_.to_string();
}

Rational& Rational::add_fraction(const Rational& other) {
  if (are_short(*this, other))
    return *this = {numerator_ * other.denominator_ + other.numerator_ * denominator_,
                    denominator_ * other.denominator_};
  make_flint_throw();
  Rational sum;
  _fmpq_add(sum.numerator_.fmpz(), sum.denominator_.fmpz(), numerator_.fmpz(), denominator_.fmpz(),
            other.numerator_.fmpz(), other.denominator_.fmpz());
  return *this = std::move(sum);
}

Rational& Rational::multiply_fraction(const Rational& other) {
  if (are_short(*this, other))
    return *this = {numerator_ * other.numerator_, denominator_ * other.denominator_};
  make_flint_throw();
  Rational product;
  _fmpq_mul(product.numerator_.fmpz(), product.denominator_.fmpz(), numerator_.fmpz(), denominator_.fmpz(),
            other.numerator_.fmpz(), other.denominator_.fmpz());
  return *this = std::move(product);
}

double Rational::fraction_to_double() const {
  if (numerator_.is_small() && denominator_.is_small())
    return numerator_.to_double() / denominator_.to_double();
  const fmpq borrowed{*numerator_.fmpz(), *denominator_.fmpz()};
  return fmpq_get_d(&borrowed);
}

}  // namespace fb
