#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "io/cells/cell_file.h"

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

// As open_cells(), but a workbook's raw cells are indented as they are shown.
CellFile open_indented_cells(const std::string& path, const ReadOptions& options, const Run& run);

}  // namespace fb
