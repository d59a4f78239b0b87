#pragma once

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace fb {

// An integer of any size. It is a FLINT fmpz: one word, which holds small values itself, so the usual
// case is inlined here and allocates nothing.
class Integer {
 public:
  Integer() = default;
  template <std::integral Native>
  Integer(Native value) {  // NOLINT(google-explicit-constructor): it stands in for the built-in integers
    if (std::cmp_less_equal(+value, kSmallMax) && std::cmp_greater_equal(+value, -kSmallMax)) {
      word_ = static_cast<long>(value);
    } else {
      assign_wide(static_cast<__int128>(value));
    }
  }
  Integer(const Integer& other) {
    if (other.is_small()) {
      word_ = other.word_;
    } else {
      assign(other);
    }
  }
  Integer(Integer&& other) noexcept : word_(std::exchange(other.word_, 0)) {}
  Integer& operator=(Integer other) noexcept {
    std::swap(word_, other.word_);
    return *this;
  }
  ~Integer() {
    if (!is_small()) release();
  }

  static Integer from_wide(__int128 value);
  // Rounds to the nearest.
  static Integer from_double(double value);
  // `digits` holds only 0 to 9.
  static Integer from_digits(std::string_view digits);
  static Integer power(const Integer& base, std::uint64_t exponent);

  // Below 2^62 in magnitude.
  [[nodiscard]] bool is_small() const { return (word_ >> 62) != 1; }
  // Only if is_small().
  [[nodiscard]] std::int64_t small() const { return word_; }
  [[nodiscard]] bool is_zero() const { return word_ == 0; }
  [[nodiscard]] bool is_one() const { return word_ == 1; }
  [[nodiscard]] int sign() const { return is_small() ? int{word_ > 0} - int{word_ < 0} : compare(0); }
  // Times 2^exponent. A result too large for a double is the largest one.
  [[nodiscard]] double to_double(int exponent = 0) const {
    return is_small() && (exponent == 0 || word_ == 0) ? static_cast<double>(word_)
                                                       : scaled_to_double(exponent);
  }
  [[nodiscard]] std::string to_string() const;
  // Of the magnitude.
  [[nodiscard]] std::size_t bits() const {
    return is_small() ? std::bit_width(static_cast<std::uint64_t>(word_ < 0 ? -word_ : word_)) : big_bits();
  }
  [[nodiscard]] Integer abs() const { return sign() < 0 ? -*this : *this; }

  // *this += a * b.
  void add_product(const Integer& a, const Integer& b) {
    long value = 0;
    if (is_small() && a.is_small() && b.is_small() && !__builtin_mul_overflow(a.word_, b.word_, &value) &&
        !__builtin_add_overflow(value, word_, &value) && value <= kSmallMax && value >= -kSmallMax) {
      word_ = value;
    } else {
      big_add_product(a, b);
    }
  }
  Integer& operator+=(const Integer& other) { return add_product(other, 1), *this; }
  Integer& operator-=(const Integer& other) { return add_product(other, -1), *this; }
  Integer& operator*=(const Integer& other) { return *this = *this * other; }

  friend Integer operator*(const Integer& a, const Integer& b) {
    Integer product;
    product.add_product(a, b);
    return product;
  }
  friend Integer operator+(Integer a, const Integer& b) { return std::move(a += b); }
  friend Integer operator-(Integer a, const Integer& b) { return std::move(a -= b); }
  friend Integer operator-(const Integer& a) { return a * -1; }
  friend bool operator==(const Integer& a, const Integer& b) { return (a <=> b) == 0; }
  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    return a.is_small() && b.is_small() ? a.word_ <=> b.word_ : a.compare(b) <=> 0;
  }

  friend Integer floor_divide(const Integer& a, const Integer& b);
  friend Integer ceil_divide(const Integer& a, const Integer& b);
  friend Integer gcd(const Integer& a, const Integer& b);
  friend Integer lcm(const Integer& a, const Integer& b);

  // For calls to FLINT.
  [[nodiscard]] long* fmpz() { return &word_; }
  [[nodiscard]] const long* fmpz() const { return &word_; }

 private:
  static constexpr long kSmallMax = (1L << 62) - 1;

  void assign(const Integer& other);
  void assign_wide(__int128 value);
  void release() noexcept;
  void big_add_product(const Integer& a, const Integer& b);
  [[nodiscard]] std::size_t big_bits() const;
  [[nodiscard]] int compare(const Integer& other) const;
  [[nodiscard]] double scaled_to_double(int exponent) const;

  long word_ = 0;
};

inline std::string format_as(const Integer& value) { return value.to_string(); }

}  // namespace fb
