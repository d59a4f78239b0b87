#include "io/data/basket_keys.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/unicode.h"

namespace fb {
namespace {

constexpr std::string_view kDigits = "0123456789";

// As 1e+05 or 1.0E7, whereas 12E3 may be a code.
std::optional<std::string> scientific_digits(std::string_view name) {
  if (name.find_first_of(".,+") == std::string_view::npos) return std::nullopt;
  std::string text(name);
  std::ranges::replace(text, ',', '.');
  const std::optional<WrittenNumber> number = number_within_limits(text);
  if (!number || !number->value.is_whole()) return std::nullopt;
  // Spreadsheets round to 1.23457E+11, and a double holds every whole number only up to 2^53.
  const bool rounded = name.contains("E+") && number->last_digit > 1 && number->value >= 100'000'000'000;
  if (rounded || number->value >= Integer::power(2, 53)) fail_rounded_key(name);
  return exact_text(number->value);
}

std::optional<std::string> whole_digits(std::string_view name) {
  const std::size_t sign = name.starts_with('-') ? 1 : 0;
  const std::size_t point = name.find_first_not_of(kDigits, sign);
  if (point == sign || point == std::string_view::npos) return std::nullopt;
  if (point == sign + 1 && name.find_first_of("eE") != std::string_view::npos) return scientific_digits(name);
  if (name[point] != '.' && name[point] != ',') return std::nullopt;
  if (is_grouped(name, ',')) {
    std::string digits(name);
    std::erase(digits, ',');
    return digits;
  }
  // In much of Europe 1.000 is a thousand.
  if (is_grouped(name, '.') || name.find_first_not_of('0', point + 1) != std::string_view::npos)
    return std::nullopt;
  return std::string(name.substr(0, point));
}

std::optional<std::string> plain_key(std::string_view name) {
  if (ascii_length(name) == name.size()) return whole_digits(name);
  const std::string plain = with_plain_forms(name);
  return whole_digits(plain).value_or(plain);
}

}  // namespace

std::optional<std::string> respelled_key(std::string_view name, const MissingMarks& missing) {
  // Every key of a large file comes here, and nearly all are such as 1001 or A-17.
  bool plain = missing.usual() && !name.empty() && is_digit(name.back());
  for (const char c : name) plain = plain && c != '.' && static_cast<signed char>(c) > ',';
  if (plain) return std::nullopt;
  std::optional<std::string> key = plain_key(name);
  return missing.is_no_key(name) || (key && missing.is_no_key(*key)) ? "" : key;
}

void fail_rounded_key(std::string_view name) {
  fail("the basket {} has lost its last digits, so it may stand for several; save that column as text",
       excerpt(name));
}

}  // namespace fb
