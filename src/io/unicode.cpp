#include "io/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

#include "base/errors.h"

namespace fb {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::optional<std::string> mapped(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(bytes_of(text), std::ssize(text), &result,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, decltype(&std::free)> owner(result, &std::free);
  if (size < 0) return std::nullopt;
  return std::string(reinterpret_cast<const char*>(result), static_cast<std::size_t>(size));
}

}  // namespace

std::size_t ascii_length(std::string_view text) {
  constexpr std::size_t kBlock = 256;
  std::size_t length = 0;
  // Whole blocks first, in a loop that the compiler vectorises.
  for (; length + kBlock <= text.size(); length += kBlock) {
    unsigned char seen = 0;
    for (std::size_t i = 0; i < kBlock; ++i) seen |= static_cast<unsigned char>(text[length + i]);
    if (seen >= 0x80) break;
  }
  while (length < text.size() && (text[length] & 0x80) == 0) ++length;
  return length;
}

bool is_utf8(std::string_view text) {
  return ascii_length(text) == text.size() ||
         utf8proc_decompose(bytes_of(text), std::ssize(text), nullptr, 0, UTF8PROC_STABLE) >= 0;
}

std::string composed(std::string text, std::string_view name) {
  if (ascii_length(text) == text.size()) return text;
  std::optional<std::string> result = mapped(text, 0);
  if (!result) fail("{}: the text is not valid UTF-8; it may mix two encodings", name);
  return std::move(*result);
}

std::string folded(std::string_view text) {
  if (ascii_length(text) == text.size()) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
  }
  return mapped(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD).value_or(std::string(text));
}

std::size_t display_width(std::string_view text) {
  std::size_t width = ascii_length(text);
  for (text.remove_prefix(width); !text.empty();) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text), std::ssize(text), &character);
    width += size > 0 ? static_cast<std::size_t>(utf8proc_charwidth(character)) : 1;
    text.remove_prefix(static_cast<std::size_t>(std::max<utf8proc_ssize_t>(size, 1)));
  }
  return width;
}

}  // namespace fb
