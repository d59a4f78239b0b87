#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace freqbound {

/// What makes an itemset frequent. Give one of the two. The threshold itself passes.
struct Threshold {
  /// A share of the rows, read exactly: "0.07", "7%" or "7/100". A bare "5" is refused as ambiguous.
  std::optional<std::string> min_support{};
  /// A number of rows, at least 1.
  std::optional<std::uint64_t> min_count{};
};

}  // namespace freqbound
