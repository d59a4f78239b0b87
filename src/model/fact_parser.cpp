#include "model/fact_parser.h"

#include <utility>

#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"

namespace fb {
namespace {

using Form = WrittenNumber::Form;

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim(text.substr(prefix.size()));
  return true;
}

// "1,204,000". With one comma it might be a decimal comma, and is not guessed at.
std::string without_grouping(std::string_view text) {
  std::string digits(text);
  std::erase(digits, ',');
  const auto number = text.size() - digits.size() > 1 ? parse_number(digits) : std::nullopt;
  return number && grouped_text(number->value.floor()) == text ? digits : std::string(text);
}

WrittenNumber read_number(std::string_view text) {
  text = trim(text);
  std::string plain = without_grouping(text);
  for (const auto& [wide, ascii] :
       {std::pair("\u00A0", " "), std::pair("\u202F", " "), std::pair("\u2212", "-")}) {
    for (std::size_t at = 0; (at = plain.find(wide, at)) != std::string::npos;)
      plain.replace(at, std::string_view(wide).size(), ascii);
  }
  if (const auto number = parse_number(trim(plain))) return *number;
  if (text.empty()) fail("expected a value, such as 12, 0.3, 30%, 10..40 or ~65%");
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  const std::string_view shown = text.substr(0, length);
  if (text.contains(',')) {
    fail(
        "the comma in '{}' could mean two things: write a decimal with a point, and thousands with no "
        "separator",
        shown);
  }
  if (text.find('-', 1) != std::string_view::npos || text.contains("\u2013"))
    fail("'{}' is not a value: a range has two points between its ends, as in 1..4", shown);
  fail("'{}' is not a value: write one such as 12, 0.3, 30%, 3/10, 10..40, <5 or ~65%", shown);
}

void read_rounded(std::string_view text, Fact& fact) {
  const WrittenNumber number = read_number(text);
  if (number.form == Form::whole || number.form == Form::fraction) {
    fail(
        "'~' needs a decimal or a percentage; for a rounded count or fraction, write the range, such as "
        "95..104");
  }
  fact.share = true;
  fact.range = {number.value - number.last_digit / 2, number.value + number.last_digit / 2};
  if (fact.quantity.linear) return;
  if (number.value.is_zero()) fact.range.lower = 0;
  if (number.value == 1) fact.range.upper = 1;
}

void read_one_end(std::string_view text, bool upper, bool strict, Fact& fact) {
  const WrittenNumber number = read_number(text);
  fact.share = number.form != Form::whole;
  Rational end = number.value;
  if (strict && !fact.share && !fact.quantity.condition) {
    const Rational step = step_of(fact.quantity.terms);
    end = step * (upper ? (end / step).ceil() - 1 : (end / step).floor() + 1);
  }
  (upper ? fact.range.upper : fact.range.lower) = std::move(end);
}

void read_range(std::string_view low_text, std::string_view high_text, Fact& fact) {
  if (high_text.starts_with('.'))
    fail("write a range with two points, and a 0 before a decimal point: 0.1..0.5");
  WrittenNumber low = read_number(low_text);
  const WrittenNumber high = read_number(high_text);
  if (high.form == Form::percent && low.form != Form::percent && low.form != Form::fraction &&
      !low.value.is_zero() && low.value <= high.value * 100) {
    if (low.value <= high.value) fail("give both ends of the range a percent sign, or neither");
    low.value /= 100;
  }
  if (low.value > high.value) fail("the range is reversed: {} is above {}", trim(low_text), trim(high_text));
  fact.share = low.form != Form::whole || high.form != Form::whole;
  fact.range = {low.value, high.value};
}

void validate(Fact& fact) {
  if (fact.quantity.condition && states_count(fact)) {
    fail(
        "a rate is a share, so a bare whole number is ambiguous: write it with a percent sign, a point or a "
        "slash");
  }
  if (fact.quantity.condition) fact.share = true;
  if (fact.quantity.linear) return;
  for (const std::optional<Rational>& end : {fact.range.lower, fact.range.upper}) {
    if (end && end->sign() < 0) fail("only a linear combination can be negative");
    if (end && fact.share && *end > 1) {
      fail(
          "a share cannot be above 100%: write a count without a point, and a percentage with a percent "
          "sign");
    }
  }
}

}  // namespace

void parse_fact_value(std::string_view text, Fact& fact) {
  text = trim(text);
  fact.range = {};
  if (take(text, "~")) {
    read_rounded(text, fact);
  } else if (take(text, "<=") || take(text, "≤")) {
    read_one_end(text, true, false, fact);
  } else if (take(text, ">=") || take(text, "≥")) {
    read_one_end(text, false, false, fact);
  } else if (const bool upper = take(text, "<"); upper || take(text, ">")) {
    read_one_end(text, upper, true, fact);
  } else if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
    read_range(text.substr(0, dots), text.substr(dots + 2), fact);
  } else {
    const WrittenNumber number = read_number(text);
    fact.share = number.form != Form::whole;
    fact.range = {number.value, number.value};
    if (number.form == Form::decimal || number.form == Form::percent) fact.last_digit = number.last_digit;
  }
  validate(fact);
}

}  // namespace fb
