#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/data/column_values.h"

// When two lines of the long layout are in the same basket. A key is never shown, so its spellings can be
// merged far more freely than an item's.
namespace fb {

// The one spelling of a cleaned key: full-width forms are plain, and a whole number such as 1001.0 or 1e+05
// is its digits. It is empty for a line that has no basket, and nothing if it is `name` itself. A number that
// has lost its last digits is an InputError.
std::optional<std::string> respelled_key(std::string_view name, const MissingMarks& missing);

[[noreturn]] void fail_rounded_key(std::string_view name);

}  // namespace fb
