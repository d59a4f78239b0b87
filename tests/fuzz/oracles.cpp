#include "oracles.h"

#include <random>
#include <set>

#include "io/unicode.h"
#include "model/fact_parser.h"
#include "model/fact_text.h"
#include "model/formula_text.h"
#include "model/parser.h"
#include "model/value_match.h"
#include "target.h"

namespace fb::fuzz {
namespace {

Quantity read_back(const Schema& schema, const std::string& text) {
  return bind_names(parse_quantity(text), text, [&](const Name& name) {
    std::optional<Atom> atom = find_atom(schema, name);
    if (const auto attribute = schema.find(name.attribute); attribute && name.value) {
      const std::vector<std::uint32_t> values = matching_values(schema, *attribute, name);
      atom = values.size() == 1 ? std::optional(Atom{*attribute, values[0]}) : std::nullopt;
    }
    require(atom.has_value(), text);
    return *atom;
  });
}

Rational value_in(const Quantity& quantity, const std::vector<std::uint32_t>& row) {
  Rational value;
  for (const Term& term : quantity.terms) value += term.formula.holds(row) ? term.coefficient : 0;
  return quantity.condition && !quantity.condition->holds(row) ? -1 : value;
}

}  // namespace

void require_printable(const Schema& schema, const Quantity& quantity) {
  const std::string text = quantity_text(schema, quantity);
  const Quantity again = read_back(schema, text);
  std::minstd_rand random(1);
  std::vector<std::uint32_t> row(schema.size());
  for (int trial = 0; trial < 8; ++trial) {
    quantity.for_each_atom([&](Atom atom) {
      row[atom.attribute] = random() % 2 == 0 ? atom.value : random() % schema[atom.attribute].domain_size();
    });
    require(value_in(quantity, row) == value_in(again, row), text);
  }
}

void require_printable(const Facts& facts) {
  for (const Fact& fact : facts.facts) {
    require_printable(facts.schema, fact.quantity);
    const auto& [lower, upper] = fact.range;
    const std::string text = range_text(fact.range, fact.share);
    require(!lower || !upper || *lower <= *upper, text);
    Fact again{fact.quantity, {}};
    // Not every range has a line: an earlier answer may be unbounded, or a rounded share may pass 100%.
    if (!unless_refused([&] { return parse_fact_value(text, again), true; })) continue;
    require(again.range.lower == lower && again.range.upper == upper, text);
  }
}

void require_printable(const Vocabulary& vocabulary) {
  require(std::set(vocabulary.items.begin(), vocabulary.items.end()).size() == vocabulary.items.size());
  for (const Atom atom : vocabulary.items) {
    const std::string text = atom_text(vocabulary.schema, atom);
    require(is_utf8(text));
    // A sparse matrix may have a column with an empty name, which no query can use.
    if (text.starts_with("\"\"") || text.ends_with("=\"\"")) continue;
    require(read_back(vocabulary.schema, text).terms[0].formula == Formula(atom), text);
  }
}

}  // namespace fb::fuzz
