#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "mine/depth/reporter.h"

namespace fb {

// An itemset's line is `opening`, its items with `separator` between them, and closing(count).
struct LineStyle {
  std::string opening;
  std::string separator;
  // By rank.
  std::vector<std::string> names;
  std::function<std::string(std::uint64_t)> closing;
};

Destination to_lines(const LineStyle& style, std::function<void(std::string_view)> write);

}  // namespace fb
