// The shape of a junction tree over a circuit. Leaves tie their attributes together, and the attributes are
// eliminated by least fill. A gate ties nothing: its count of true operands is passed up the tree from
// where they lie, which re-brackets a long "|" or "atleast" along whatever tree the rest gives.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "bound/wide/circuit.h"

namespace fb {

struct JunctionPlan {
  // A gate that has operands at or below a node.
  struct Tally {
    std::uint32_t gate;
    std::uint32_t operands_seen;
  };

  struct Node {
    std::array<std::uint32_t, 2> children{Circuit::kNone, Circuit::kNone};
    // The axes that its states give values to, and the one of them that it does not pass up.
    std::vector<std::uint32_t> bag{};
    std::uint32_t eliminated = Circuit::kNone;
    std::vector<std::uint32_t> leaves{};
    // Inner gates first. Those that have not seen all their operands are passed up.
    std::vector<Tally> tallies{};
  };

  // Children before their parent; the root is last.
  std::vector<Node> nodes;
  // An upper limit on its states.
  double states = 0;
};

// The largest count of a gate's operands that matters. For "all" it counts the false ones.
std::uint32_t tally_limit(const Formula::Node& gate);

// Over the formulae that `wanted` marks. Nothing if it is hopelessly wide.
std::optional<JunctionPlan> plan_junction_tree(const Circuit& circuit, const std::vector<bool>& wanted,
                                               Budget& budget);

}  // namespace fb
