#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

// Indentation means nothing in data, but shows nested labels in a published table.
namespace fb {

// The blanks that `text` starts with, in spaces.
inline std::size_t indent_width(std::string_view text) {
  std::size_t width = 0;
  for (bool more = true; more;) {
    more = false;
    for (const auto& [space, size] : {std::pair<std::string_view, std::size_t>(" ", 1),
                                      {"\u00A0", 1},
                                      {"\t", 4},
                                      {"\u2003", 2},
                                      {"\u3000", 2}}) {
      if (!text.starts_with(space)) continue;
      text.remove_prefix(space.size());
      width += size;
      more = true;
    }
  }
  return width;
}

}  // namespace fb
