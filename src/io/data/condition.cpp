#include "io/data/condition.h"

#include <array>
#include <string_view>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "io/cells/cell_text.h"
#include "io/data/table_source.h"
#include "io/escape.h"

namespace fb {
namespace {

using Test = Condition::Test;

// Longer signs come before their beginnings.
constexpr std::array<std::pair<std::string_view, Test>, 10> kSigns{{
    {" not in ", Test::not_among},
    {" in ", Test::among},
    {"!=", Test::not_among},
    {"<>", Test::not_among},
    {"<=", Test::at_most},
    {">=", Test::at_least},
    {"==", Test::among},
    {"=", Test::among},
    {"<", Test::below},
    {">", Test::above},
}};

std::string operand(std::string_view text) {
  text = trim(text);
  if (text.size() >= 2 && text.front() == '\'' && text.back() == '\'')
    return clean_cell(text.substr(1, text.size() - 2), CellStyle::value);
  return clean_cell(text, CellStyle::csv);
}

}  // namespace

bool meets(std::strong_ordering order, Test test) {
  switch (test) {
    case Test::below: return order < 0;
    case Test::at_most: return order <= 0;
    case Test::above: return order > 0;
    default: return order >= 0;
  }
}

Condition parse_condition(const std::string& text) {
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') quoted = !quoted;
    for (const auto& [sign, test] : kSigns) {
      if (quoted || at == 0 || text.compare(at, sign.size(), sign) != 0) continue;
      const std::string column = operand(std::string_view(text).substr(0, at));
      const std::string_view rest = trim(std::string_view(text).substr(at + sign.size()));
      if (!sign.starts_with(' ')) return {column, test, {operand(rest)}};
      if (rest.starts_with('{') && rest.ends_with('}'))
        return {column, test, split_names(rest.substr(1, rest.size() - 2))};
    }
  }
  for (const auto& [words, test] :
       {std::pair(" is missing", Test::among), {" is not missing", Test::not_among}}) {
    if (const std::string_view whole = trim(text); whole.ends_with(words))
      return {operand(whole.substr(0, whole.rfind(words))), test, {""}};
  }
  fail(
      "--where {} is not a condition; write one such as Quantity>0, Country!=UK or Region in {{North, East}}",
      excerpt(text));
}

}  // namespace fb
