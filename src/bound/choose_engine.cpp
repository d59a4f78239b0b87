#include "bound/choose_engine.h"

#include "bound/interior/interior_engine.h"
#include "bound/listed_cells.h"
#include "bound/program_engine.h"

namespace fb {

std::unique_ptr<Engine> choose_engine(const Problem& problem, const Targets& targets,
                                      const EngineOptions& options, Budget& budget) {
  constexpr double kMostListedCells = 1 << 22;
  constexpr std::size_t kMostEntries = 50'000'000;
  const CellGrid grid = CellGrid::spanning(problem.schema(), problem.formulae(targets.formulae));
  const bool interior = options.kind == EngineKind::interior_point;
  if (interior || (options.kind == EngineKind::by_shape && interior_beats_listing(problem, grid))) {
    std::unique_ptr<Engine> engine = make_interior_engine(problem, targets, grid, budget);
    if (engine || interior) return engine;
  }
  if (grid.size() > kMostListedCells) return nullptr;
  std::optional<CellSpace> space =
      list_cells(problem, targets, grid, options.plain_arguments, kMostEntries, budget);
  return space ? make_program_engine(problem, targets, std::move(*space)) : nullptr;
}

}  // namespace fb
