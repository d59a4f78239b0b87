#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/rational.h"

namespace fb {

// The few baskets with the most items, and where they are. One wholesale order has more subsets than any run
// can list, and the user must be able to find it.
class LargestBaskets {
 public:
  // A basket must have more items than this to be added.
  [[nodiscard]] std::size_t bar() const { return bar_; }
  // `place` is such as "line 57" or "invoice '1001'".
  void add(std::size_t items, std::string place);
  void count(std::uint64_t baskets, std::uint64_t items) {
    baskets_ += baskets;
    items_ += items;
  }

  [[nodiscard]] Rational mean() const { return baskets_ == 0 ? Rational(0) : Rational(items_, baskets_); }

  // A space and a sentence that names those with at least `items`, if they are far larger than is usual.
  // Otherwise empty.
  [[nodiscard]] std::string description(std::size_t items) const;

 private:
  struct Basket {
    std::size_t items;
    std::string place;
  };

  // Nine items have only about 500 subsets.
  std::size_t bar_ = 9;
  // By falling size.
  std::vector<Basket> largest_;
  std::uint64_t baskets_ = 0;
  std::uint64_t items_ = 0;
};

}  // namespace fb
