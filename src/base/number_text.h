#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/rational.h"

namespace fb {

// A number as a person wrote it: 12, -0.25, 1e-12, 3/10 or 12.5%.
struct WrittenNumber {
  enum class Form : std::uint8_t { whole, decimal, fraction, percent };

  Rational value;
  Form form = Form::whole;
  // One unit of the last printed digit, on the scale of `value`: 1/1000 for 12.5%.
  Rational last_digit = 1;
};

inline constexpr std::size_t kMaxNumberLength = 20'000;
inline constexpr int kMaxExponent = 300;

// Empty if all of `text` is not a number. A number past the limits above is an InputError.
std::optional<WrittenNumber> parse_number(std::string_view text);

enum class Rounding : std::uint8_t { down, nearest, up };

// A plain decimal with no trailing zeros. Only the digits after the point are rounded, to leave
// `significant` digits in all and no fewer than `least_places` after the point.
std::string decimal_text(const Rational& value, int significant, Rounding rounding, int least_places = 0);

// A decimal if one of ordinary length is exact, else a fraction.
std::string exact_text(const Rational& value);

// 1204 as "1,204".
std::string grouped_text(const Integer& value);

}  // namespace fb
