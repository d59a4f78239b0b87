// TOML as text: writing it, and checking it before it is parsed.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace fb {

inline constexpr std::size_t kMaxTomlNesting = 16;

// With LF line ends. toml++ 3.3 recurses without limit on dotted keys, and is undefined on most letters
// beyond ASCII where it looks for white space, so either is an InputError about `name` here.
std::string checked_toml(std::string_view text, const std::string& name);

// As a TOML string, with its quotes.
std::string toml_string(std::string_view text);
// Several, in square brackets.
std::string toml_list(std::span<const std::string> texts);
// The same, but bare where a key may be.
std::string toml_key(std::string_view text);

}  // namespace fb
