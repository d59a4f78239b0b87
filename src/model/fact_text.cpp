#include "model/fact_text.h"

#include <fmt/format.h>

#include "base/number_text.h"
#include "model/formula_text.h"

namespace fb {

std::string value_text(const Rational& value, bool share) {
  if (!share) return exact_text(value);
  const std::string percent = exact_text(value * 100);
  return !percent.contains('/') ? percent + "%" : value.to_string();
}

std::string range_text(const Range& range, bool share) {
  if (!range.upper) return range.lower ? ">=" + value_text(*range.lower, share) : "any value";
  if (!range.lower) return "<=" + value_text(*range.upper, share);
  return range.exact() ? value_text(*range.lower, share)
                       : value_text(*range.lower, share) + ".." + value_text(*range.upper, share);
}

std::string place_text(const Origin& origin, bool with_file) {
  if (!origin.label.empty()) return origin.label;
  if (!origin.file) return "the summary";
  return with_file ? fmt::format("{}, line {}", *origin.file, origin.line)
                   : fmt::format("line {}", origin.line);
}

std::string fact_text(const Schema& schema, const Fact& fact) {
  return (states_total(fact) ? "total" : quantity_text(schema, fact.quantity)) + ": " +
         range_text(fact.range, fact.share);
}

}  // namespace fb
