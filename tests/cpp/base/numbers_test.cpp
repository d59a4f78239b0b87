#include <gtest/gtest.h>

#include <random>

#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"

namespace fb {
namespace {

TEST(Integer, AgreesWithWideArithmeticAroundTheSmallLimit) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const auto draw = [&] {
      return static_cast<std::int64_t>(random()) >> (random() % 4 == 0 ? random() % 64 : random() % 3);
    };
    const std::int64_t a = draw();
    const std::int64_t b = draw();
    ASSERT_EQ(Integer(a) + b, Integer::from_wide(static_cast<__int128>(a) + b));
    ASSERT_EQ(Integer(a) - b, Integer::from_wide(static_cast<__int128>(a) - b));
    ASSERT_EQ(Integer(a) * b, Integer::from_wide(static_cast<__int128>(a) * b));
    ASSERT_EQ(Integer(a) < b, a < b);
    ASSERT_EQ(Integer(a).to_string(), std::to_string(a));
  }
  EXPECT_EQ(Integer(UINT64_MAX).to_string(), "18446744073709551615");
}

// Scaling by a large number takes the same sum through FLINT.
TEST(Integer, ShortCutsAgreeWithLargeArithmetic) {
  std::mt19937_64 random(2);
  const Integer large = Integer::power(7, 100);
  const auto draw = [&] { return Integer(static_cast<std::int64_t>(random()) >> (random() % 64)); };
  for (int trial = 0; trial < 5'000; ++trial) {
    const Integer a = draw();
    const Integer b = draw();
    const Integer c = draw();
    const Integer d = draw();
    ASSERT_EQ(gcd(a, b) * large, gcd(a * large, b * large));
    ASSERT_EQ(lcm(a, b) * large, lcm(a * large, b * large));
    ASSERT_EQ(Integer::from_digits(a.abs().to_string()), a.abs());
    ASSERT_EQ(Integer::power(a, 40) * Integer::power(a, 23), Integer::power(a, 63));
    if (b.is_zero() || d.is_zero()) continue;
    ASSERT_EQ(floor_divide(a, b), floor_divide(a * large, b * large));
    ASSERT_EQ(Rational(a, b) + Rational(c, d), Rational((a * d + c * b) * large, b * d * large));
    ASSERT_EQ(Rational(a, b) * Rational(c, d), Rational(a * c * large, b * d * large));
  }
  EXPECT_EQ(Integer::from_double(-2.5), -2);
  EXPECT_EQ(Integer::from_double(0x1p62), Integer::power(2, 62));
}

TEST(Rational, KeepsLowestTerms) {
  EXPECT_EQ((Rational(1, 6) + Rational(1, 3)).to_string(), "1/2");
  EXPECT_EQ((Rational(2, 3) / Rational(-4, 3)).to_string(), "-1/2");
  EXPECT_EQ(Rational(-7, 2).floor(), -4);
  EXPECT_EQ(Rational(-7, 2).ceil(), -3);
  EXPECT_EQ(Rational::from_double(0.375), Rational(3, 8));
}

TEST(NumberText, ReadsEveryFormExactly) {
  for (const char* text : {"7%", "0.07", "7/100", ".07", "7e-2", "7.0 %"}) {
    EXPECT_EQ(parse_number(text).value_or(WrittenNumber{}).value, Rational(7, 100)) << text;
  }
  EXPECT_EQ(parse_number("12.5%").value_or(WrittenNumber{}).last_digit, Rational(1, 1000));
  for (const char* text : {"", "%", "1/0", "1,000", "1e", "--1", "0.5/2", "."})
    EXPECT_FALSE(parse_number(text)) << text;
  EXPECT_THROW(parse_number("1e999999999"), InputError);
}

TEST(NumberText, RoundsTheWayItIsTold) {
  EXPECT_EQ(decimal_text(Rational(3, 10), 12, Rounding::down), "0.3");
  EXPECT_EQ(decimal_text(Rational(2, 3), 4, Rounding::down), "0.6666");
  EXPECT_EQ(decimal_text(Rational(1, 3), 4, Rounding::up), "0.3334");
  EXPECT_EQ(decimal_text(Rational(-1, 3000), 2, Rounding::down), "-0.00034");
  EXPECT_EQ(decimal_text(Rational(20001, 2), 3, Rounding::up), "10001");
  EXPECT_EQ(decimal_text(Rational(20001, 2), 3, Rounding::up, 2), "10000.5");
  EXPECT_EQ(exact_text(Rational(1, 8)), "0.125");
  EXPECT_EQ(exact_text(Rational(1, 3)), "1/3");
  EXPECT_EQ(grouped_text(-1234567), "-1,234,567");
}

TEST(Text, SuggestsOnlyNearNames) {
  EXPECT_EQ(nearest_names("Bred", {"milk", "bread", "beer"}), std::vector<std::string>({"bread", "beer"}));
}

}  // namespace
}  // namespace fb
