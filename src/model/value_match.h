// What `attribute=value` means among the values that are listed. A bare number or date is compared by value,
// and anything else as text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/parser.h"
#include "model/vocabulary.h"

namespace fb {

// The quick path: the one atom that a name spells and means, or nothing if that takes a closer look.
std::optional<Atom> find_plain_atom(const Schema& schema, const Name& name);

// The value_key() that the name asks for, unless it asks for a text.
std::optional<std::string> wanted_key(const Name& name);

// Of a categorical attribute, in rising order. A quoted date among times of that day is an InputError.
std::vector<std::uint32_t> matching_values(const Schema& schema, std::uint32_t attribute, const Name& name);

// For a value that a fact is about to add. Two that are equal as numbers, or a day and a time of it, may or
// may not be meant as one, so that is an InputError unless both are in quotes.
void refuse_twin(const Schema& schema, std::uint32_t attribute, const Name& name);

// Says how to tell the two meanings of a quoted date apart.
std::string day_or_midnight(const Name& name);

// What `x=1`, `x=no` and the like say of a yes/no column. Any other value is an InputError.
bool asked_truth(const Name& name);

// What a name means in rows of data, unless no row could have it. An open attribute's unnamed value is a
// missing answer, and a yes/no attribute's value 0 leaves those out.
std::optional<Formula> meaning_in_data(const Vocabulary& vocabulary, const Name& name);

}  // namespace fb
