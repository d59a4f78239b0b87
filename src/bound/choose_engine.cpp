#include "bound/choose_engine.h"

#include <algorithm>
#include <utility>

#include "bound/engine_costs.h"
#include "bound/interior/interior_engine.h"
#include "bound/listed_cells.h"
#include "bound/program_engine.h"
#include "bound/whole/whole_row_engine.h"
#include "bound/wide/column_engine.h"
#include "bound/wide/junction_space.h"

namespace fb {
namespace {

// Up to here nothing else is worth trying first.
constexpr std::size_t kFewCells = 4096;
// The simplex method ends at a vertex, where an argument has fewest terms.
constexpr double kWorthAVertex = 20 * Budget::kMillisecond;
constexpr double kMostListedCells = 1 << 22;
constexpr std::size_t kMostListedEntries = 50'000'000;
constexpr std::size_t kMostTreeStates = 400'000;

class Chooser {
 public:
  Chooser(const Problem& problem, const Targets& targets, const EngineOptions& options)
      : problem_(problem),
        targets_(targets),
        options_(options),
        grid_(CellGrid::spanning(problem.schema(), problem.formulae(targets.formulae))),
        costs_(problem, grid_) {}

  [[nodiscard]] std::unique_ptr<Engine> choose(Budget& budget) const {
    switch (options_.kind) {
      case EngineKind::listed: return listed(kMostListedEntries, budget);
      case EngineKind::junction_tree: return tree(kMostTreeStates, budget);
      case EngineKind::column_generation: return columns(budget);
      case EngineKind::interior_point: return interior(budget);
      case EngineKind::by_shape: break;
    }
    const auto cells = static_cast<std::size_t>(std::min(grid_.size(), 1e18));
    const std::size_t rows = costs_.rows;
    const bool by_interior =
        costs_.listing > costs_.interior + (options_.plain_arguments ? kWorthAVertex : 0) ||
        grid_.size() > kMostListedCells;
    std::unique_ptr<Engine> engine;
    if (!by_interior && (cells <= kFewCells || crowded()))
      engine = guided(listed(kMostListedEntries, budget));
    if (!engine && cells > kFewCells)
      engine = tree(std::min({cells / 16, std::max<std::size_t>(3000, 30 * rows), kMostTreeStates}), budget);
    if (!engine && by_interior) engine = interior(budget);
    if (!engine && crowded()) engine = listed(kMostListedEntries, budget);
    if (!engine && (cells <= 100'000 || rows < problem_.constraints().size() || rows > 1000))
      engine = guided(listed(std::max<std::size_t>(1'000'000, 200 * rows), budget));
    if (!engine && rows > 1000) engine = tree(kMostTreeStates, budget);
    return engine ? std::move(engine) : columns(budget);
  }

 private:
  // With few cells for each constraint, as in a table.
  [[nodiscard]] bool crowded() const { return grid_.size() <= 30 * static_cast<double>(costs_.rows); }

  [[nodiscard]] std::unique_ptr<Engine> program(std::optional<CellSpace> space) const {
    return space ? make_program_engine(problem_, targets_, std::move(*space)) : nullptr;
  }

  [[nodiscard]] std::unique_ptr<Engine> listed(std::size_t most_entries, Budget& budget) const {
    if (grid_.size() > kMostListedCells) return nullptr;
    return program(list_cells(problem_, targets_, grid_, options_.plain_arguments, most_entries, budget));
  }

  [[nodiscard]] std::unique_ptr<Engine> tree(std::size_t most_states, Budget& budget) const {
    return program(junction_space(problem_, targets_, most_states, budget));
  }

  // For engines that cannot branch.
  [[nodiscard]] std::unique_ptr<Engine> in_whole_rows(std::unique_ptr<Engine> fractional) const {
    if (!fractional || !problem_.setting().whole_rows) return fractional;
    const LazyEngine::Make branching = [chooser = *this](Budget& budget) {
      constexpr std::size_t kMostBranchedEntries = 3'000'000;
      constexpr std::size_t kMostBranchedStates = 20'000;
      std::unique_ptr<Engine> engine = chooser.grid_.size() <= kMostBranchedEntries / 10.0
                                           ? chooser.listed(kMostBranchedEntries, budget)
                                           : nullptr;
      return engine ? std::move(engine) : chooser.tree(kMostBranchedStates, budget);
    };
    return make_whole_row_engine(problem_, targets_,
                                 {LazyEngine(std::move(fractional)), LazyEngine(branching), 0, !crowded()});
  }

  // For an engine that can branch: once that has taken as long as a guide would, it gets one.
  [[nodiscard]] std::unique_ptr<Engine> guided(std::unique_ptr<Engine> branching) const {
    if (!branching || !problem_.setting().whole_rows || options_.plain_arguments) return branching;
    const LazyEngine::Make relaxed = [chooser = *this](Budget& budget) {
      return make_interior_engine(chooser.problem_, chooser.targets_, chooser.grid_, budget);
    };
    const auto head_start = static_cast<std::int64_t>(std::min(2 * costs_.interior, 1e15));
    return make_whole_row_engine(
        problem_, targets_, {LazyEngine(relaxed), LazyEngine(std::move(branching)), head_start, !crowded()});
  }

  [[nodiscard]] std::unique_ptr<Engine> interior(Budget& budget) const {
    return in_whole_rows(make_interior_engine(problem_, targets_, grid_, budget));
  }

  [[nodiscard]] std::unique_ptr<Engine> columns(Budget& budget) const {
    return budget.spent() ? nullptr : in_whole_rows(make_column_engine(problem_, targets_, budget));
  }

  const Problem& problem_;
  const Targets& targets_;
  EngineOptions options_;
  CellGrid grid_;
  EngineCosts costs_;
};

}  // namespace

std::unique_ptr<Engine> choose_engine(const Problem& problem, const Targets& targets,
                                      const EngineOptions& options, Budget& budget) {
  return Chooser(problem, targets, options).choose(budget);
}

}  // namespace fb
