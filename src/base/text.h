#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace fb {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

// Without the ASCII spaces, tabs and line ends at either side.
std::string_view trim(std::string_view text);

// Letter case is folded for ASCII only, as keywords need.
bool equal_ignoring_case(std::string_view a, std::string_view b);

// The number of UTF-8 characters.
std::size_t character_count(std::string_view text);

// Up to three of `known` that `name` may be a misspelling of, nearest first.
std::vector<std::string> nearest_names(std::string_view name, const std::vector<std::string>& known);

// "1 row", "1,204 rows". `plural` is for nouns that do not just take an s.
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

}  // namespace fb
