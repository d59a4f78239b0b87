#pragma once

#include <string>
#include <string_view>

namespace fb {

struct SeparatorGuess {
  char separator;
  // The sample has one cell a line, so it gave no evidence.
  bool assumed = false;
};

// Chooses among comma, semicolon, tab, bar and kSpaces from the first lines of the file called `name`.
// If spaces may either separate items or belong to names, that is an InputError.
SeparatorGuess guess_separator(std::string_view sample, const std::string& name);

// One character, "tab" or "space".
char parse_separator(std::string_view text);

// "commas", "tabs".
std::string separator_name(char separator);

}  // namespace fb
