#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/binary.h"
#include "mine/ranking.h"

namespace fb {

// Sets of three or more ranks, in broods that share all but their last rank.
class AskedSets {
 public:
  struct Brood {
    std::size_t place;
    // The number of its first set.
    std::size_t first_set;
    std::uint32_t prefix_size;
    std::uint32_t candidates;
  };

  // Both rise, and the candidates are above the prefix.
  void add(std::span<const Rank> prefix, std::span<const Rank> candidates);
  void absorb(AskedSets other);
  // By first rank, size and prefix, as a Counter likes them. It numbers the sets anew.
  void sort();
  // Once they are sorted. Null if no set has this prefix.
  [[nodiscard]] const Brood* find(std::span<const Rank> prefix) const;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const Brood> broods() const { return broods_; }
  [[nodiscard]] std::span<const Rank> prefix(const Brood& brood) const {
    return {ranks_.data() + brood.place, brood.prefix_size};
  }
  [[nodiscard]] std::span<const Rank> candidates(const Brood& brood) const {
    return {ranks_.data() + brood.place + brood.prefix_size, brood.candidates};
  }

 private:
  std::vector<Rank> ranks_;
  std::vector<Brood> broods_;
  std::size_t size_ = 0;
};

// What one pass over the rows counts.
struct Question {
  Rank ranks = 0;
  // All pairs whose lower rank is this or above. They are too many to list, and most never occur.
  Rank first_paired = kNoRank;
  AskedSets sets;

  [[nodiscard]] bool has_pairs() const { return first_paired < ranks; }
  // The most counts that an answer can hold.
  [[nodiscard]] std::uint64_t size() const;

  void write(BinaryWriter& out) const;
  static Question read(BinaryReader& in, Rank ranks);
};

}  // namespace fb
