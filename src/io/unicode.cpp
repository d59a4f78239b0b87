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

std::size_t utf8_length(std::string_view text) {
  std::size_t length = ascii_length(text);
  for (utf8proc_int32_t character = 0; length < text.size();) {
    const std::string_view rest = text.substr(length);
    const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(rest), std::ssize(rest), &character);
    if (size < 0) break;
    length += static_cast<std::size_t>(size);
  }
  return length;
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

std::string with_plain_forms(std::string_view text) {
  std::string plain;
  for (std::size_t size = 0; !text.empty(); text.remove_prefix(size)) {
    utf8proc_int32_t character = 0;
    size = static_cast<std::size_t>(
        std::max<utf8proc_ssize_t>(utf8proc_iterate(bytes_of(text), std::ssize(text), &character), 1));
    // The other compatibility forms, such as ² and ①, may be meant to differ.
    const auto kind = utf8proc_get_property(character)->decomp_type;
    const bool other_width = kind == UTF8PROC_DECOMP_TYPE_WIDE || kind == UTF8PROC_DECOMP_TYPE_NARROW;
    const std::string own(text.substr(0, size));
    plain += other_width ? mapped(own, UTF8PROC_COMPAT).value_or(own) : own;
  }
  return composed(std::move(plain), "a cell");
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
