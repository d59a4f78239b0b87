#include "base/integer.h"

#include <flint/fmpz.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <new>
#include <numeric>

#include "base/errors.h"
#include "base/flint_memory.h"

// Small values never reach FLINT, so that most jobs need not load it.
namespace fb {

static_assert(COEFF_MAX == (1L << 62) - 1, "Integer inlines FLINT's representation of small values");

Integer Integer::from_wide(__int128 value) {
  Integer result;
  result.assign_wide(value);
  return result;
}

Integer Integer::from_double(double value) {
  ensure(std::isfinite(value), "a number to be rounded is finite");
  if (std::abs(value) < 0x1p62) return static_cast<std::int64_t>(std::rint(value));
  Integer result;
  make_flint_throw();
  fmpz_set_d(result.fmpz(), std::rint(value));
  return result;
}

Integer Integer::from_digits(std::string_view digits) {
  Integer result;
  if (digits.size() <= std::numeric_limits<long>::digits10) {
    std::from_chars(digits.data(), digits.data() + digits.size(), result.word_);
  } else {
    make_flint_throw();
    fmpz_set_str(result.fmpz(), std::string(digits).c_str(), 10);
  }
  return result;
}

Integer Integer::power(const Integer& base, std::uint64_t exponent) {
  constexpr std::uint64_t kMostSteps = 62;
  Integer result = 1;
  if (exponent < kMostSteps) {
    while (exponent-- != 0) result *= base;
  } else {
    make_flint_throw();
    fmpz_pow_ui(result.fmpz(), base.fmpz(), exponent);
  }
  return result;
}

std::string Integer::to_string() const {
  if (is_small()) return std::to_string(word_);
  std::string text(fmpz_sizeinbase(fmpz(), 10) + 2, '\0');
  fmpz_get_str(text.data(), 10, fmpz());
  text.resize(std::strlen(text.c_str()));
  return text;
}

std::size_t Integer::big_bits() const { return fmpz_bits(fmpz()); }

Integer floor_divide(const Integer& a, const Integer& b) {
  ensure(!b.is_zero(), "a divisor is not zero");
  if (a.is_small() && b.is_small()) {
    const std::int64_t rest = a.small() % b.small();
    return a.small() / b.small() - (rest != 0 && (rest < 0) != (b.small() < 0) ? 1 : 0);
  }
  Integer result;
  fmpz_fdiv_q(result.fmpz(), a.fmpz(), b.fmpz());
  return result;
}

Integer ceil_divide(const Integer& a, const Integer& b) { return -floor_divide(-a, b); }

Integer gcd(const Integer& a, const Integer& b) {
  if (a.is_small() && b.is_small()) {
    const auto [low, high] = std::minmax({std::abs(a.small()), std::abs(b.small())});
    // One division first: std::gcd takes a step for each bit of the larger.
    return low == 0 ? high : std::gcd(low, high % low);
  }
  Integer result;
  fmpz_gcd(result.fmpz(), a.fmpz(), b.fmpz());
  return result;
}

Integer lcm(const Integer& a, const Integer& b) {
  if (a.is_small() && b.is_small() && !a.is_zero()) return (floor_divide(a, gcd(a, b)) * b).abs();
  Integer result;
  fmpz_lcm(result.fmpz(), a.fmpz(), b.fmpz());
  return result;
}

void Integer::assign(const Integer& other) { fmpz_set(fmpz(), other.fmpz()); }

void Integer::assign_wide(__int128 value) {
  if (value >= -kSmallMax && value <= kSmallMax) {
    *this = static_cast<long>(value);
    return;
  }
  make_flint_throw();
  fmpz_set_signed_uiui(fmpz(), static_cast<ulong>(value >> 64), static_cast<ulong>(value));
}

void Integer::release() noexcept {
  // FLINT keeps the number for later use, which can itself take memory. Without that, the number is lost.
  try {
    fmpz_clear(fmpz());
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
  }
}

void Integer::big_add_product(const Integer& a, const Integer& b) {
  make_flint_throw();
  fmpz_addmul(fmpz(), a.fmpz(), b.fmpz());
}

int Integer::compare(const Integer& other) const {
  const int order = fmpz_cmp(fmpz(), other.fmpz());
  return int{order > 0} - int{order < 0};
}

double Integer::scaled_to_double(int exponent) const {
  constexpr double kLargest = std::numeric_limits<double>::max();
  long own_exponent = 0;
  const double mantissa = is_small() ? static_cast<double>(word_) : fmpz_get_d_2exp(&own_exponent, fmpz());
  return std::clamp(std::ldexp(mantissa, exponent + static_cast<int>(own_exponent)), -kLargest, kLargest);
}

}  // namespace fb
