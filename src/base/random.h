#pragma once

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <utility>

namespace fb {

// The choices of a heuristic search, which must be the same in every run and on every system. The standard
// leaves its distributions and std::shuffle to each library, so they cannot serve. This is Park and Miller's
// generator.
class Random {
 public:
  // From 0 to `end` - 1.
  std::size_t below(std::size_t end) { return next() % end; }
  // Between 0 and 1.
  double share() { return static_cast<double>(next()) / kModulus; }

  void shuffle(std::ranges::random_access_range auto& values) {
    for (std::size_t left = std::ranges::size(values); left > 1; --left)
      std::swap(values[left - 1], values[below(left)]);
  }

 private:
  static constexpr std::uint64_t kModulus = 2'147'483'647;

  std::uint64_t next() { return state_ = state_ * 48'271 % kModulus; }

  std::uint64_t state_ = 1;
};

}  // namespace fb
