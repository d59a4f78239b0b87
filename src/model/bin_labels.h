// The names of bins. A cut belongs to the bin above it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/vocabulary.h"

namespace fb {

// "<18", "[18,65)", ">=65".
std::vector<std::string> bin_labels(std::span<const Rational> cuts);

// "18,65".
std::string cuts_text(std::span<const Rational> cuts);

// The bin of a binned attribute that is known to hold just the rows that `label` would, such as "<17.5" for
// "<18" among whole numbers.
std::optional<std::uint32_t> find_bin(const Vocabulary& vocabulary, std::uint32_t attribute,
                                      std::string_view label);

}  // namespace fb
