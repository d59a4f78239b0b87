#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "model/formula.h"
#include "model/lexer.h"
#include "model/substitute.h"

namespace fb {

inline constexpr std::size_t kMaxNesting = 500;

// `attribute` or `attribute=value`, and where it first stands in the text.
struct Name {
  std::string attribute;
  std::optional<std::string> value{};
  std::size_t offset = 0;
  // The value was, so it is compared as text.
  bool quoted = false;

  // It stands for `attribute is missing`.
  [[nodiscard]] bool missing() const { return value && value->empty(); }
};

// A quantity whose names are not yet tied to a source: each atom's attribute is an index into `names`.
struct ParsedQuantity {
  Quantity quantity;
  std::vector<Name> names;
};

// Reads one quantity and leaves the lexer at the token after it. Throws SyntaxError.
ParsedQuantity parse_quantity(Lexer& lexer);
// The same for a text that holds nothing else.
ParsedQuantity parse_quantity(std::string_view text);

// Ties the names to a source. `resolve` maps a Name to an Atom or a Formula; an InputError from it is pointed
// at the name.
template <class Resolve>
Quantity bind_names(ParsedQuantity parsed, std::string_view text, Resolve resolve) {
  using Meaning = std::invoke_result_t<Resolve, const Name&>;
  std::vector<Meaning> meanings;
  meanings.reserve(parsed.names.size());
  for (const Name& name : parsed.names) {
    try {
      meanings.push_back(resolve(name));
    } catch (const InputError& error) {
      throw SyntaxError(text, name.offset, error.what());
    }
  }
  const auto meaning = [&](Atom atom) -> const Meaning& { return meanings[atom.attribute]; };
  if constexpr (std::is_same_v<Meaning, Atom>) {
    parsed.quantity.map_atoms(meaning);
  } else if (std::ranges::all_of(meanings, &Formula::is_atom)) {
    parsed.quantity.map_atoms([&](Atom atom) { return meaning(atom).nodes()[0].atom(); });
  } else {
    substitute(parsed.quantity, meaning);
  }
  return std::move(parsed.quantity);
}

// For an attribute that was used bare when it has values, or the other way round.
[[noreturn]] void refuse_wrong_kind(const Attribute& attribute);

// The atom that a name spells, or nothing if the schema lacks the attribute or the value. A name
// used bare when it has values, or the other way round, is an InputError.
std::optional<Atom> find_atom(const Schema& schema, const Name& name);

// What a name that find_atom did not find may be a misspelling of.
std::vector<std::string> similar_names(const Schema& schema, const Name& name);

// Says that find_atom found nothing, with the nearest names.
std::string unknown_name_message(const Schema& schema, const Name& name);

}  // namespace fb
