#pragma once

#include <string>

#include "model/formula.h"

namespace fb {

// Text that the parser reads back as the same thing.
inline constexpr std::string_view kMidnight = " 00:00:00";

// The text that, in quotes, means just this value: its own, except for a date that is one time of its day.
std::string written_value(const Schema& schema, Atom atom);

std::string atom_text(const Schema& schema, Atom atom);
std::string formula_text(const Schema& schema, const Formula& formula);
// With each support in brackets: "2*[a] - [b]".
std::string linear_text(const Schema& schema, const LinearForm& form);
std::string quantity_text(const Schema& schema, const Quantity& quantity);

// Adds " + term" or " - 2*term" to the text of a sum.
void append_term(std::string& sum, const Rational& coefficient, std::string_view term);

}  // namespace fb
