#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/vocabulary.h"

namespace fb {

// One --bins. A cut belongs to the bin above it.
struct Bins {
  static constexpr std::size_t kMaxBins = 10'000;

  std::string column;
  // Rising. Empty until fit() if `wanted` is set.
  std::vector<Rational> cuts{};
  // How many bins of about equal size were asked for, or 0.
  std::size_t wanted = 0;

  // Chooses the cuts, from each number and the rows that have it. Ties may leave fewer bins than were wanted.
  // Returns what is known of the cuts, unless they were given.
  std::optional<FittedBins> fit(std::vector<std::pair<Rational, std::uint64_t>> numbers);
  [[nodiscard]] std::size_t bin_of(const Rational& number) const;
  // "age=18,65".
  [[nodiscard]] std::string text() const;
};

// "age=18,65" or "age:4".
Bins parse_bins(const std::string& text);

}  // namespace fb
