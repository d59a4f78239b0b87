#include "io/cells/xlsx_formula.h"

#include <algorithm>
#include <utility>

#include "io/cells/xlsx_values.h"

namespace fb {
namespace {

using FormulaKind = FormulaToken::Kind;

bool is_sign(char c) { return std::string_view("+-*/^&%<>=(),;{}@").contains(c); }
bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }

// From the quote at `at` to the one that closes it, with doubled ones made single.
void read_quoted(std::string_view formula, std::size_t& at, std::string& into) {
  const char quote = formula[at];
  for (++at; at < formula.size(); ++at) {
    if (formula[at] == quote) {
      ++at;
      if (at == formula.size() || formula[at] != quote) return;
    }
    into += formula[at];
  }
}

FormulaToken read_word(std::string_view formula, std::size_t& at) {
  FormulaToken token{FormulaKind::name};
  // Square brackets hold a table's column or another file, with any characters.
  for (int brackets = 0; at < formula.size();) {
    const char c = formula[at];
    const bool exponent =
        (c == '+' || c == '-') && token.text.ends_with('E') && stored_number(token.text + "1");
    if (brackets == 0 && !exponent && (is_sign(c) || is_space(c) || c == '"')) break;
    if (brackets == 0 && c == '\'') {
      read_quoted(formula, at, token.text);
      continue;
    }
    brackets = std::max(0, brackets + (c == '[' ? 1 : 0) - (c == ']' ? 1 : 0));
    brackets == 0 && c == '!' ? token.sheet = std::exchange(token.text, {}) : token.text += c;
    ++at;
  }
  if (formula.substr(at).starts_with('(')) {
    ++at;
    token.kind = FormulaKind::function;
    for (char& c : token.text) c = c >= 'a' && c <= 'z' ? static_cast<char>(c & ~' ') : c;
    if (token.text.starts_with("_XLFN.")) token.text.erase(0, token.text.find('.') + 1);
  } else if (stored_number(token.text)) {
    token.kind = FormulaKind::number;
  }
  return token;
}

}  // namespace

std::vector<FormulaToken> formula_tokens(std::string_view formula) {
  std::vector<FormulaToken> tokens;
  for (std::size_t at = formula.starts_with('=') ? 1 : 0; at < formula.size();) {
    if (is_space(formula[at])) {
      ++at;
    } else if (formula[at] == '"') {
      read_quoted(formula, at, tokens.emplace_back(FormulaKind::text).text);
    } else if (is_sign(formula[at])) {
      const std::string_view pair = formula.substr(at, 2);
      const std::size_t size = pair == "<=" || pair == ">=" || pair == "<>" ? 2 : 1;
      tokens.push_back({FormulaKind::sign, std::string(pair.substr(0, size))});
      at += size;
    } else {
      tokens.push_back(read_word(formula, at));
    }
  }
  tokens.emplace_back();
  return tokens;
}

}  // namespace fb
