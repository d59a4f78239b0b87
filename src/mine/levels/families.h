#pragma once

#include <cstdint>

#include "freqbound/types/target.h"
#include "mine/levels/levelwise.h"

namespace fb {

using freqbound::Target;

// For any target but closed and maximal: the others hold every subset of their members. For the frequent
// sets, Lattice::subsets works at every size.
Lattice mine_family(Target family, const Ranking& ranking, const CounterMaker& make_counter,
                    LevelLimits limits, const Run& run);
// The same, from the levels that are there.
void extend_family(Lattice& lattice, Target family, const Ranking& ranking, const CounterMaker& make_counter,
                   LevelLimits limits, const Run& run);

// Applies the rules of one depth to the candidates of a level-wise search.
class Deducer {
 public:
  explicit Deducer(std::size_t depth) : depth_(depth) {}

  CountRange range(const Lattice& lattice, const Node* subsets, std::size_t size) {
    if (size != size_) resize(size);
    lattice.gather(rules_, subsets, size, nodes_.data(), cells_.data());
    return rules_.range(cells_);
  }
  // For the set of the last range().
  [[nodiscard]] std::optional<RuleSet::Positions> empty_cell(std::int64_t count) const {
    return rules_.empty_cell(cells_, count);
  }

 private:
  void resize(std::size_t size);

  std::size_t depth_;
  std::size_t size_ = 0;
  RuleSet rules_{1, 1};
  std::vector<Node> nodes_;
  std::vector<std::int64_t> cells_;
};

}  // namespace fb
