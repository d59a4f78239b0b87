#pragma once

#include <compare>
#include <concepts>
#include <string>
#include <utility>

#include "base/integer.h"

namespace fb {

// An exact fraction in lowest terms, with a positive denominator.
class Rational {
 public:
  Rational() = default;
  // NOLINTBEGIN(google-explicit-constructor): whole numbers are fractions
  Rational(Integer whole) : numerator_(std::move(whole)) {}
  template <std::integral Native>
  Rational(Native whole) : numerator_(whole) {}
  // NOLINTEND(google-explicit-constructor)
  Rational(Integer numerator, Integer denominator);

  // The very value that the double holds.
  static Rational from_double(double value);

  [[nodiscard]] const Integer& numerator() const { return numerator_; }
  [[nodiscard]] const Integer& denominator() const { return denominator_; }
  [[nodiscard]] bool is_whole() const { return denominator_.is_one(); }
  [[nodiscard]] bool is_zero() const { return numerator_.is_zero(); }
  [[nodiscard]] int sign() const { return numerator_.sign(); }
  [[nodiscard]] Integer floor() const {
    return is_whole() ? numerator_ : floor_divide(numerator_, denominator_);
  }
  [[nodiscard]] Integer ceil() const {
    return is_whole() ? numerator_ : ceil_divide(numerator_, denominator_);
  }
  [[nodiscard]] Rational abs() const { return sign() < 0 ? -*this : *this; }
  [[nodiscard]] double to_double() const {
    return is_whole() ? numerator_.to_double() : fraction_to_double();
  }
  // "3/10", or "3" when whole.
  [[nodiscard]] std::string to_string() const;

  Rational& operator+=(const Rational& other) {
    if (!is_whole() || !other.is_whole()) return add_fraction(other);
    numerator_ += other.numerator_;
    return *this;
  }
  Rational& operator*=(const Rational& other) {
    if (!is_whole() || !other.is_whole()) return multiply_fraction(other);
    numerator_ *= other.numerator_;
    return *this;
  }
  Rational& operator-=(const Rational& other) { return *this += -other; }
  Rational& operator/=(const Rational& other) {
    if (other == 1) return *this;
    return *this *= Rational(other.denominator_, other.numerator_);
  }

  friend Rational operator+(Rational a, const Rational& b) { return std::move(a += b); }
  friend Rational operator-(Rational a, const Rational& b) { return std::move(a -= b); }
  friend Rational operator*(Rational a, const Rational& b) { return std::move(a *= b); }
  friend Rational operator/(Rational a, const Rational& b) { return std::move(a /= b); }
  friend Rational operator-(Rational a) {
    a.numerator_ = -a.numerator_;
    return a;
  }
  friend bool operator==(const Rational& a, const Rational& b) = default;
  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
    if (a.denominator_ == b.denominator_) return a.numerator_ <=> b.numerator_;
    return a.numerator_ * b.denominator_ <=> b.numerator_ * a.denominator_;
  }

 private:
  Rational& add_fraction(const Rational& other);
  Rational& multiply_fraction(const Rational& other);
  [[nodiscard]] double fraction_to_double() const;

  Integer numerator_;
  Integer denominator_ = 1;
};

inline std::string format_as(const Rational& value) { return value.to_string(); }

}  // namespace fb
