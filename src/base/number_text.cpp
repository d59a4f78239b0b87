#include "base/number_text.h"

#include <algorithm>
#include <cstdlib>

#include "base/errors.h"

namespace fb {
namespace {

using Form = WrittenNumber::Form;

bool take(std::string_view& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

int take_sign(std::string_view& text) {
  if (take(text, '-')) return -1;
  take(text, '+');
  return 1;
}

void skip_spaces(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
}

Rational power_of_ten(std::int64_t exponent) {
  const Integer power = Integer::power(10, static_cast<std::uint64_t>(std::abs(exponent)));
  return exponent >= 0 ? Rational(power) : Rational(1, power);
}

std::optional<WrittenNumber> take_decimal(std::string_view& text) {
  WrittenNumber number;
  std::string digits(take_digits(text));
  std::int64_t exponent = 0;
  if (take(text, '.')) {
    const std::string_view places = take_digits(text);
    digits += places;
    exponent = -static_cast<std::int64_t>(places.size());
    number.form = Form::decimal;
  }
  if (digits.empty()) return std::nullopt;
  if (take(text, 'e') || take(text, 'E')) {
    const int sign = take_sign(text);
    const std::string_view written = take_digits(text);
    if (written.empty()) return std::nullopt;
    const Integer size = Integer::from_digits(written);
    if (size > kMaxExponent) fail("an exponent may be at most {}", kMaxExponent);
    exponent += sign * size.small();
    if (sign < 0) number.form = Form::decimal;
  }
  if (exponent != 0) number.last_digit = power_of_ten(exponent);
  number.value = Integer::from_digits(digits) * number.last_digit;
  return number;
}

}  // namespace

std::optional<WrittenNumber> parse_number(std::string_view text) {
  if (text.size() > kMaxNumberLength) fail("a number may have at most {} characters", kMaxNumberLength);
  const int sign = take_sign(text);
  std::optional<WrittenNumber> number = take_decimal(text);
  if (!number) return std::nullopt;
  skip_spaces(text);
  if (take(text, '%')) {
    number->form = Form::percent;
    number->value /= 100;
    number->last_digit /= 100;
  } else if (number->form == Form::whole && take(text, '/')) {
    skip_spaces(text);
    const Integer denominator = Integer::from_digits(take_digits(text));
    if (denominator.is_zero()) return std::nullopt;
    number->form = Form::fraction;
    number->value /= denominator;
  }
  if (!text.empty()) return std::nullopt;
  number->value *= sign;
  return number;
}

std::string decimal_text(const Rational& value, int significant, Rounding rounding, int least_places) {
  if (value.is_whole()) return value.to_string();
  const auto length = [](const Integer& number) { return static_cast<int>(number.abs().to_string().size()); };
  int leading = length(value.numerator()) - length(value.denominator());
  if (value.abs() >= power_of_ten(leading)) ++leading;
  const auto places = static_cast<std::size_t>(std::max(significant - leading, least_places));

  const Rational scaled = value * Integer::power(10, places);
  const Integer rounded = rounding == Rounding::up     ? scaled.ceil()
                          : rounding == Rounding::down ? scaled.floor()
                                                       : (scaled + Rational(1, 2)).floor();
  std::string text = rounded.abs().to_string();
  if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
  text.insert(text.size() - places, ".");
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return rounded.sign() < 0 ? "-" + text : text;
}

std::string exact_text(const Rational& value) {
  constexpr int kPlaces = 18;
  if (!(value * Integer::power(10, kPlaces)).is_whole()) return value.to_string();
  return decimal_text(value, 0, Rounding::nearest, kPlaces);
}

std::string grouped_text(const Integer& value) {
  std::string text = value.to_string();
  const std::size_t first_digit = value.sign() < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > first_digit + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

}  // namespace fb
