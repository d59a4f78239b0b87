#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "mine/depth/reporter.h"

namespace fb {

// An itemset's line is opening(count), and then its items in the order of `names`, with `separator` between
// them.
struct SortedLineStyle {
  std::function<std::string(std::uint64_t)> opening;
  std::string separator;
  std::vector<std::string> names;
  // By rank, the place in `names`.
  std::vector<std::uint32_t> places;
};

Destination to_sorted_lines(const SortedLineStyle& style, std::function<void(std::string_view)> write);

}  // namespace fb
