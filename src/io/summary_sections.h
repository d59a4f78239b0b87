// The large sections of a summary file. Each reader checks all that later code relies on.
#pragma once

#include "base/binary.h"
#include "model/summary.h"

namespace fb {

void write_vocabulary(BinaryWriter& out, const Vocabulary& vocabulary);
Vocabulary read_vocabulary(BinaryReader& in);

void write_itemsets(BinaryWriter& out, const ItemsetTree& tree);
// Of the items 0 up to `items`, all of which it must hold.
ItemsetTree read_itemsets(BinaryReader& in, std::size_t items, std::uint64_t rows);

// With the grades. Reading needs the summary's vocabulary.
void write_tolerances(BinaryWriter& out, const Summary& summary);
void read_tolerances(BinaryReader& in, std::uint64_t rows, Summary& summary);

// With the names of the columns that were left out. Reading needs the summary's vocabulary and itemsets.
void write_omissions(BinaryWriter& out, const Omissions& omissions, const std::vector<std::string>& left_out);
void read_omissions(BinaryReader& in, Summary& summary);

}  // namespace fb
