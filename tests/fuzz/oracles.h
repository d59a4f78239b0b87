#pragma once

#include "model/facts.h"
#include "model/vocabulary.h"

// What must hold of anything that a reader accepts.
namespace fb::fuzz {

// Its text reads back as a quantity with the same value in each of some random rows.
void require_printable(const Schema& schema, const Quantity& quantity);

// Each fact has a range that is not reversed, and its line reads back as the same fact.
void require_printable(const Facts& facts);

// Each item has its own name in UTF-8, which a query can use.
void require_printable(const Vocabulary& vocabulary);

}  // namespace fb::fuzz
