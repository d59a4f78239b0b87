#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace fb {

// The start of a text as a key for sorting: where two keys differ, they order as the texts do.
inline std::uint64_t leading_bytes(std::string_view text) {
  std::uint64_t key = 0;
  for (std::size_t i = 0; i < sizeof key; ++i)
    key = key << 8 | (i < text.size() ? static_cast<unsigned char>(text[i]) : 0U);
  return key;
}

}  // namespace fb
