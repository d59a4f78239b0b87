// Knows saved itemsets and rules by their columns or their lines, so that they are never mined as rows.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/byte_stream.h"
#include "io/data/arrow_abi.h"
#include "io/input.h"

namespace fb {

// So much of a text is looked at.
inline constexpr std::size_t kResultsSampleBytes = 4096;
// Titles may stand above a header.
inline constexpr std::size_t kMostLinesAboveHeader = 10;

// The whole lines at the start of the stream, which stay unread, with only their ASCII characters.
std::string results_sample(ByteStream& text);

// Whether each line is an itemset with its support, in a form without a header, or is a remark.
bool has_itemset_lines(std::span<const Line> lines);

// Each throws an InputError for itemsets or rules. `has_sets` says that some column holds lists of items.
void refuse_saved_results(std::string_view name, std::span<const std::string> columns, bool has_sets);
void refuse_saved_results(std::string_view name, ByteStream& text);
void refuse_saved_results(ArrowArrayStream& stream);

}  // namespace fb
