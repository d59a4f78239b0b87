#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fb {

// The length of the ASCII text at the start.
std::size_t ascii_length(std::string_view text);

// The length of the valid UTF-8 at the start.
std::size_t utf8_length(std::string_view text);
inline bool is_utf8(std::string_view text) { return utf8_length(text) == text.size(); }

// In Unicode's form NFC, so that an accent is the same however it was typed. Text that is not UTF-8 is an
// InputError about `name`.
std::string composed(std::string text, std::string_view name);

// With letter case and full-width forms folded, for telling that two names nearly match.
std::string folded(std::string_view text);

// With the usual forms of full-width letters and digits and of half-width kana. `text` must be UTF-8.
std::string with_plain_forms(std::string_view text);

// The columns that it takes on a terminal.
std::size_t display_width(std::string_view text);

}  // namespace fb
