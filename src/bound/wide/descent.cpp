#include "bound/wide/descent.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

namespace fb {

std::vector<GridCell> descend(const Circuit& circuit, const CellWalker& walker,
                              std::span<const double> weights, std::span<const GridCell* const> starts,
                              std::size_t kicks, std::size_t most, Random& random, Budget& budget) {
  constexpr double kTolerance = 1e-7;
  std::vector<std::uint32_t> axes(circuit.grid.axes.size());
  std::ranges::iota(axes, 0U);
  std::set<GridCell> found;
  for (const GridCell* start : starts) {
    if (found.size() >= most || axes.empty() || budget.spent()) break;
    double cost = 0;
    CellWalker::Position position =
        walker.start(*start, [&](std::uint32_t formula) { cost += weights[formula]; });
    const auto step = [&](std::uint32_t axis, std::uint32_t value, bool only_downhill) {
      if (value == position.cell[axis]) return false;
      double change = 0;
      int broken = 0;
      walker.try_move(position, axis, value, [&](std::uint32_t formula, bool holds) {
        change += holds ? weights[formula] : -weights[formula];
        if (circuit.forbidden[formula]) broken += holds ? 1 : -1;
      });
      budget.charge(10 + 16 * walker.degree(axis));
      if (broken != 0 || (only_downhill && change > -kTolerance)) return false;
      walker.move(position, axis, value, [](std::uint32_t, bool) {});
      cost += change;
      return true;
    };
    for (std::size_t k = 0; k < kicks; ++k) {
      const std::uint32_t axis = axes[random.below(axes.size())];
      step(axis, static_cast<std::uint32_t>(random.below(circuit.axis_size(axis))), false);
    }
    random.shuffle(axes);
    for (std::size_t next = 0, idle = 0; idle < axes.size(); next = (next + 1) % axes.size(), ++idle) {
      for (std::uint32_t value = 0; value < circuit.axis_size(axes[next]); ++value) {
        if (step(axes[next], value, true)) idle = 0;
      }
    }
    if (cost < -kTolerance) found.insert(std::move(position.cell));
  }
  return std::ranges::to<std::vector>(found);
}

}  // namespace fb
