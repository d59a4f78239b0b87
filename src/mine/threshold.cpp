#include "mine/threshold.h"

#include <algorithm>
#include <optional>

#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"

namespace fb {

Rational parse_share(std::string_view text, std::string_view what, std::string_view advice) {
  text = trim(text);
  const std::optional<WrittenNumber> number = parse_number(text);
  if (!number) fail("the {} must be a share such as 0.05, 5% or 1/20, not \"{}\"", what, text);
  if (number->form == WrittenNumber::Form::whole && number->value.sign() > 0)
    fail("a {} of {} is ambiguous: write a share with a point, a slash or a percent sign, such as 5%{}", what,
         text, advice);
  if (number->value.sign() < 0 || number->value > 1)
    fail("the {} must lie between 0 and 100%, and {} does not", what, text);
  return number->value;
}

std::uint64_t least_count(const Rational& share, std::uint64_t rows) {
  return std::max<std::uint64_t>(1, static_cast<std::uint64_t>((share * rows).ceil().small()));
}

}  // namespace fb
