#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/run.h"
#include "io/data/basket_builder.h"

namespace fb {

// Holds the lines of the long layout, in any order, until they can be grouped into baskets.
class LineCollector {
 public:
  using TakeRun = std::function<void(Code basket, std::span<const Code> items)>;

  // A line without a basket is left out.
  void add(std::span<const Code> baskets, std::span<const Code> items);
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  // Either of these empties it. `basket_codes` bounds the baskets' codes, and `place_of` names one.
  void group(Code basket_codes, const std::function<std::string(Code)>& place_of, BasketBuilder& builder,
             const Run& run);
  // In runs of lines with one basket.
  void hand_over(const TakeRun& take);

 private:
  // The lines of one batch. A basket is kept once for each run of its lines, and the top bit of an item says
  // that it starts a run, so a file that is in order takes four bytes a line.
  struct Lines {
    std::vector<Code> items;
    std::vector<Code> baskets;

    template <class Visit>
    void for_each(std::vector<std::uint64_t>& places, Visit visit) const;
  };

  std::vector<Lines> batches_;
  std::vector<Code> runs_;
  std::uint64_t bytes_ = 0;
};

}  // namespace fb
