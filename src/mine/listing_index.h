#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/string_map.h"
#include "mine/levels/counter.h"
#include "model/listing.h"

namespace fb {

// Finds the itemsets of a listing, which must outlive it. Items always rise.
class ListingIndex {
 public:
  // A set that is listed twice, with different counts, is an InputError.
  explicit ListingIndex(const Listing& listing);

  [[nodiscard]] std::optional<std::uint32_t> find(std::span<const Item> items) const;

  // A listed set with a subset, one item smaller, that is not listed.
  struct Gap {
    std::uint32_t set;
    std::vector<Item> subset;
  };
  [[nodiscard]] const std::optional<Gap>& gap() const { return gap_; }

  // The least count of a listed set. For another, that of its most frequent listed superset, which is its
  // closure; 0 if there is none.
  [[nodiscard]] std::uint64_t lower_count(std::span<const Item> items) const;

  // They give lower_count. `ranking` must outlive them.
  [[nodiscard]] CounterMaker counters(const Ranking& ranking) const;

 private:
  class ListingCounter;

  void find_gap();
  void index_items();
  [[nodiscard]] std::optional<std::uint32_t> first_superset(std::span<const Item> items) const;

  const Listing& listing_;
  ankerl::unordered_dense::map<std::string_view, std::uint32_t> by_items_;
  std::optional<Gap> gap_;
  // The sets by falling count; by item, the places there of the sets that have it; and the same as bits,
  // for the items that many sets have.
  std::vector<std::uint32_t> order_;
  std::vector<std::vector<std::uint32_t>> places_;
  std::vector<std::vector<std::uint64_t>> place_bits_;
};

}  // namespace fb
