#pragma once

#include <ankerl/unordered_dense.h>

#include <functional>
#include <string>
#include <string_view>

namespace fb {

struct StringHash {
  using is_transparent = void;
  using is_avalanching = void;
  std::uint64_t operator()(std::string_view text) const noexcept {
    return ankerl::unordered_dense::hash<std::string_view>{}(text);
  }
};

// Looks up by string_view without copying, and iterates in order of insertion.
template <class Value>
using StringMap = ankerl::unordered_dense::map<std::string, Value, StringHash, std::equal_to<>>;

}  // namespace fb
