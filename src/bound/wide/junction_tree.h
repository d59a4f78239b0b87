#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "bound/wide/junction_plan.h"

namespace fb {

// A junction tree with its states listed. A state takes one message from each child and sends one up. The
// cells that no constraint forbids are exactly the ways to choose a state at each node so that the
// messages agree.
struct JunctionTree {
  struct State {
    std::array<std::uint32_t, 2> received;
    std::uint32_t sent;
    // Of the eliminated axis.
    std::uint32_t value;
  };

  struct Node {
    std::array<std::uint32_t, 2> children{};
    std::uint32_t eliminated = Circuit::kNone;
    std::vector<State> states{};
    std::size_t messages = 0;
    // Each formula that is decided here, and the states where it holds.
    std::vector<std::pair<std::uint32_t, std::vector<std::uint32_t>>> holders{};
    // If asked for, and a state is no more than values of axes: those axes, and state by state the values.
    std::optional<std::vector<std::uint32_t>> bag{};
    std::vector<std::uint32_t> bag_values{};
  };

  std::vector<Node> nodes;
};

// Nothing if it would take more than `most_states`, or the budget runs out.
std::optional<JunctionTree> build_junction_tree(const Circuit& circuit, const JunctionPlan& plan,
                                                std::size_t most_states, bool keep_bags, Budget& budget);

struct CheapestCell {
  Integer cost;
  GridCell cell;
};

// The least sum of the weights of the formulae that hold, by dynamic programming in integers. Nothing if
// every cell is forbidden.
std::optional<CheapestCell> cheapest_cell(const Circuit& circuit, const JunctionTree& tree,
                                          std::span<const Integer> weights, Budget& budget);

}  // namespace fb
