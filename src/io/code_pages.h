#pragma once

#include <string>
#include <string_view>

// Files that are called Shift-JIS or Latin-1 nearly all come from Windows, whose code pages have more
// characters than the standards of those names. So browsers read the names as the code pages
// (https://encoding.spec.whatwg.org), and so do we. The results are ICU's names.
namespace fb {

// For a name that the user gave.
std::string code_page_called(std::string_view name);

// For a name that uchardet gave. It cannot tell a code page from a rarer encoding with the same letters.
std::string code_page_like(std::string_view name);

}  // namespace fb
