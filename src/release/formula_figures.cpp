#include "release/formula_figures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "io/cells/xlsx_formula.h"
#include "io/cells/xlsx_values.h"
#include "release/stray_figures.h"

namespace fb {
namespace {

using FormulaKind = FormulaToken::Kind;
using namespace std::string_view_literals;

// An open bracket, and which of its arguments is being read.
struct Call {
  std::string_view function;
  std::size_t argument = 0;
  // It stands within a setting.
  bool enclosed = false;

  // Whether the argument says how the function works, and not on what.
  [[nodiscard]] bool in_setting() const {
    static constexpr std::array kSettingsFollow{
        "ROUND"sv,      "ROUNDUP"sv, "ROUNDDOWN"sv, "MROUND"sv,   "CEILING"sv, "CEILING.MATH"sv, "FLOOR"sv,
        "FLOOR.MATH"sv, "TRUNC"sv,   "MOD"sv,       "TEXT"sv,     "FIXED"sv,   "LEFT"sv,         "RIGHT"sv,
        "MID"sv,        "LARGE"sv,   "SMALL"sv,     "RANK"sv,     "INDEX"sv,   "OFFSET"sv,       "MATCH"sv,
        "VLOOKUP"sv,    "HLOOKUP"sv, "COUNTIF"sv,   "COUNTIFS"sv, "SUMIF"sv,   "SUMIFS"sv,       "POWER"sv};
    static constexpr std::array kSettingsLead{"SUBTOTAL"sv, "HYPERLINK"sv, "INDIRECT"sv};
    return enclosed || function == "DATE" || function == "AGGREGATE" ||
           std::ranges::contains(kSettingsLead, argument == 0 ? function : "") ||
           std::ranges::contains(kSettingsFollow, argument > 0 ? function : "");
  }
};

// As in B2/B9*100, ROUND(B2/5,0)*5 and 1-C2.
bool is_scale(double value, const FormulaToken& before, const FormulaToken& after,
              const FormulaToken& beyond) {
  constexpr double kLargestBase = 10;
  const bool round = value >= kLargestBase && value == std::pow(10, std::round(std::log10(value)));
  if (before.is("*") || before.is("/") || before.is("^")) return round || value <= kLargestBase;
  if (after.is("*")) return round || (value <= kLargestBase && beyond.kind == FormulaKind::function);
  return (value == 1 || value == 100) && after.is("-") && beyond.kind != FormulaKind::number;
}

}  // namespace

bool spells_out_count(std::string_view formula, std::optional<double> shown) {
  const std::vector<FormulaToken> tokens = formula_tokens(formula);
  const auto token_at = [&](std::size_t at) -> const FormulaToken& {
    return tokens[std::min(at, tokens.size() - 1)];
  };
  std::vector<Call> calls(1);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const FormulaToken& token = tokens[at];
    if (token.kind == FormulaKind::function || token.is("("))
      calls.push_back({token.text, 0, calls.back().in_setting()});
    if (token.is(",")) ++calls.back().argument;
    if (token.is(")") && calls.size() > 1) calls.pop_back();
    // Before the first token stands the end.
    const FormulaToken& before = token_at(at - 1);
    if (calls.back().in_setting() || before.compares()) continue;
    const std::optional<double> value = stored_number(token.text);
    if (value && value == shown) continue;
    if (token.kind == FormulaKind::text && could_be_count(token.text)) return true;
    if (token.kind == FormulaKind::number && value != 0 &&
        !is_scale(value.value_or(0), before, token_at(at + 1), token_at(at + 2)))
      return true;
  }
  return false;
}

}  // namespace fb
