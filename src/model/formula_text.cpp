#include "model/formula_text.h"

#include <fmt/ranges.h>

#include <utility>
#include <vector>

#include "base/number_text.h"
#include "model/lexer.h"
#include "model/spelling.h"

namespace fb {
namespace {

enum class Binding : std::uint8_t { any, parity, all, tight };

struct Piece {
  std::string text;
  Binding binding = Binding::tight;
};

std::string operand_text(Piece piece, Binding needed) {
  return piece.binding >= needed ? std::move(piece.text) : "(" + piece.text + ")";
}

Piece joined(std::span<Piece> operands, std::string_view separator, Binding binding) {
  Piece result{"", binding};
  for (Piece& operand : operands) {
    if (!result.text.empty()) result.text += separator;
    result.text += operand_text(std::move(operand), binding);
  }
  return result;
}

Piece node_text(const Schema& schema, const Formula::Node& node, std::span<Piece> operands) {
  if (node.op == Op::atom) return {atom_text(schema, node.atom())};
  if (operands.empty()) return {node.holds(0) ? "true" : "false"};
  switch (node.op) {
    case Op::negation: return {"!" + operand_text(std::move(operands[0]), Binding::tight)};
    case Op::all: return joined(operands, " & ", Binding::all);
    case Op::any: return joined(operands, " | ", Binding::any);
    case Op::parity: return joined(operands, " ^ ", Binding::parity);
    default:
      return {fmt::format("{}({}, {})", node.op == Op::exactly ? "exactly" : "atleast", node.number,
                          joined(operands, ", ", Binding::any).text)};
  }
}

std::string value_text(const Schema& schema, Atom atom) {
  if (schema.needs_quotes(atom)) return in_quotes(written_value(schema, atom));
  const std::string& text = schema[atom.attribute].values[atom.value];
  // With no other value beside it, the rest of a number or day is the whole.
  return is_rest(text) ? value_key(text).value_or(text) : quoted_name(text);
}

}  // namespace

std::string written_value(const Schema& schema, Atom atom) {
  const std::string& text = schema[atom.attribute].values[atom.value];
  if (!schema.needs_quotes(atom) || form_of(text) != kDate) return text;
  std::string midnight = text + std::string(kMidnight);
  return schema.find_value(atom.attribute, midnight) ? text : midnight;
}

std::string atom_text(const Schema& schema, Atom atom) {
  const Attribute& attribute = schema[atom.attribute];
  const std::string name = quoted_name(attribute.name);
  if (!attribute.categorical()) return atom.value == Atom::kYes ? name : "!" + name;
  if (atom.value < attribute.values.size())
    return attribute.values[atom.value].empty() ? name + " is missing"
                                                : name + "=" + value_text(schema, atom);
  if (attribute.values.empty()) return "true";
  std::vector<std::string> named;
  named.reserve(attribute.values.size());
  for (std::uint32_t value = 0; value < attribute.values.size(); ++value)
    named.push_back(value_text(schema, {atom.attribute, value}));
  return fmt::format("!{} in {{{}}}", name, fmt::join(named, ", "));
}

std::string formula_text(const Schema& schema, const Formula& formula) {
  std::vector<Piece> stack;
  for (const Formula::Node& node : formula.nodes()) {
    Piece piece = node_text(schema, node, std::span(stack).last(node.operands()));
    stack.resize(stack.size() - node.operands());
    stack.push_back(std::move(piece));
  }
  return std::move(stack.back().text);
}

void append_term(std::string& sum, const Rational& coefficient, std::string_view term) {
  const bool negative = coefficient.sign() < 0;
  if (sum.empty()) {
    sum += negative ? "-" : "";
  } else {
    sum += negative ? " - " : " + ";
  }
  if (coefficient.abs() != 1) sum += exact_text(coefficient.abs()) + "*";
  sum += term;
}

std::string linear_text(const Schema& schema, const LinearForm& form) {
  std::string text;
  for (const Term& term : form)
    append_term(text, term.coefficient, "[" + formula_text(schema, term.formula) + "]");
  return text.empty() ? "[false]" : text;
}

std::string quantity_text(const Schema& schema, const Quantity& quantity) {
  if (quantity.linear) return linear_text(schema, quantity.terms);
  const std::string text = formula_text(schema, quantity.terms[0].formula);
  return quantity.condition ? text + " given " + formula_text(schema, *quantity.condition) : text;
}

}  // namespace fb
