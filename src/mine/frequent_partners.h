#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/run.h"
#include "mine/ranking.h"
#include "model/summary.h"

namespace fb {

// The frequent pairs and triples of a non-derivable summary, at the ranking's threshold. Most sets that a
// search of sparse data meets are not frequent, and these rule them out far faster than deduction does.
class FrequentPartners {
 public:
  FrequentPartners(const Summary& summary, const Ranking& ranking, const Run& run);

  // The ranks that are frequent with this one, rising.
  [[nodiscard]] std::span<const Rank> of(Rank rank) const { return partners_[rank]; }
  // Those that are frequent with both, rising, or else some more.
  [[nodiscard]] std::span<const Rank> of(Rank a, Rank b) const;

 private:
  // Lists of ranks, one after another.
  struct Lists {
    struct Entry {
      std::uint32_t list;
      Rank rank;
    };

    // Sorts each list, and drops its repeats.
    void assign(std::size_t lists, std::span<const Entry> entries);
    std::span<const Rank> operator[](std::size_t list) const {
      return {ranks.data() + starts[list], ranks.data() + starts[list + 1]};
    }

    std::vector<std::size_t> starts;
    std::vector<Rank> ranks;
  };

  [[nodiscard]] std::optional<std::uint32_t> pair_number(Rank a, Rank b) const;
  void list_pairs(const ItemsetTree& tree, const Ranking& ranking);
  void list_triples(const ItemsetTree& tree, const Ranking& ranking, const Run& run);

  Lists partners_;
  // By pair_number(). There are none if the triples are too many to be worth listing.
  Lists thirds_;
};

}  // namespace fb
