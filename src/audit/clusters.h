// A table of many areas is many small problems that a few totals tie together. A solution for the whole can
// be changed by solving for a handful of areas with the rest held still, and an area alone often proves the
// same bound as the whole. Both programs are small enough for the dense simplex method.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "audit/reduction.h"
#include "base/random.h"

namespace fb {

// Variables, in rising order.
using Variables = std::vector<std::uint32_t>;

// Sets of variables that all start apart.
class Unions {
 public:
  explicit Unions(std::size_t variables);

  // The least variable of its set.
  std::uint32_t leader(std::uint32_t variable);
  // Joins the sets of all the terms, unless that makes one of more than `most`. False if so.
  bool join(const Terms& terms, std::size_t most = SIZE_MAX);

 private:
  std::vector<std::uint32_t> leaders_;
  std::vector<std::size_t> sizes_;
};

class Clusters {
 public:
  Clusters(std::size_t variables, std::span<const LimitedSum> rows);

  // Whether a neighbourhood is so much smaller than the whole that it pays.
  [[nodiscard]] bool worthwhile() const { return 2 * neighbourhood_size_ < cluster_of_.size(); }
  // How many variables a neighbourhood should set out from, so that the rest of it can make up for them.
  [[nodiscard]] std::size_t seed_size() const { return neighbourhood_size_ / 4; }
  // The clusters that have these variables.
  [[nodiscard]] Variables around(std::span<const std::uint32_t> seeds) const;
  // Those, and others at random.
  Variables neighbourhood(std::span<const std::uint32_t> seeds);

 private:
  std::vector<std::uint32_t> cluster_of_;
  // By leader.
  std::vector<Variables> members_;
  std::size_t neighbourhood_size_;
  Random random_;
};

// The program over the chosen variables alone. The others are held at their values in `rest`; if that is
// null, the rows that have any of them are dropped.
Program program_over(const Variables& chosen, std::span<const Limits> limits,
                     std::span<const LimitedSum> rows, const Fractions* rest);

}  // namespace fb
