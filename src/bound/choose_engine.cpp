#include "bound/choose_engine.h"

#include <algorithm>
#include <utility>

#include "bound/interior/interior_engine.h"
#include "bound/listed_cells.h"
#include "bound/program_engine.h"
#include "bound/wide/column_engine.h"
#include "bound/wide/junction_space.h"
#include "bound/wide/whole_row_engine.h"

namespace fb {
namespace {

// Up to here nothing else is worth trying first.
constexpr double kFewCells = 4096;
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
        rows_(problem.constraints().size() -
              static_cast<std::size_t>(std::ranges::count_if(problem.constraints(), &Constraint::forbids))) {}

  [[nodiscard]] std::unique_ptr<Engine> choose(Budget& budget) const {
    switch (options_.kind) {
      case EngineKind::listed: return listed(kMostListedEntries, budget);
      case EngineKind::junction_tree: return tree(kMostTreeStates, budget);
      case EngineKind::column_generation: return columns(budget);
      case EngineKind::interior_point: return interior(budget);
      case EngineKind::by_shape: break;
    }
    // Listing suits tables too: however many cells they have, each is in few constraints.
    const auto cells = static_cast<std::size_t>(std::min(grid_.size(), 1e18));
    std::unique_ptr<Engine> engine;
    const bool table = grid_.axes.size() <= 6 && cells <= 30 * rows_;
    const bool by_interior = !table && !is_small_part_of_summary() && interior_beats_listing(problem_, grid_);
    // With many more cells than constraints, repairing rows finds a witness long before branching does.
    const bool by_repair = problem_.setting().whole_rows && !options_.plain_arguments &&
                           grid_.size() >= kFewCells && cells > 30 * rows_ && rows_ > 60;
    if (!by_repair && !by_interior && (grid_.size() <= kFewCells || cells <= 30 * rows_))
      engine = listed(kMostListedEntries, budget);
    if (!engine && grid_.size() > kFewCells)
      engine = tree(std::min({cells / 16, std::max<std::size_t>(3000, 30 * rows_), kMostTreeStates}), budget);
    if (!engine && (by_interior || by_repair)) engine = interior(budget);
    if (!engine && cells <= 30 * rows_) engine = listed(kMostListedEntries, budget);
    if (!engine && (cells <= 100'000 || rows_ < problem_.constraints().size() || rows_ > 1000))
      engine = listed(std::max<std::size_t>(1'000'000, 200 * rows_), budget);
    if (!engine && rows_ > 1000) engine = tree(kMostTreeStates, budget);
    return engine ? std::move(engine) : columns(budget);
  }

 private:
  // Its facts come with the dependent ones taken out, and the simplex then needs hardly more pivots than
  // rows.
  [[nodiscard]] bool is_small_part_of_summary() const {
    return grid_.size() <= 1024 && rows_ <= 250 &&
           std::ranges::none_of(problem_.constraints(), [](const Constraint* constraint) {
             return constraint->fact == nullptr || constraint->fact->origin.file;
           });
  }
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
    return with_whole_rows(std::move(fractional), problem_, targets_, [chooser = *this](Budget& budget) {
      constexpr std::size_t kMostBranchedEntries = 3'000'000;
      constexpr std::size_t kMostBranchedStates = 20'000;
      std::unique_ptr<Engine> engine = chooser.grid_.size() <= kMostBranchedEntries / 10.0
                                           ? chooser.listed(kMostBranchedEntries, budget)
                                           : nullptr;
      return engine ? std::move(engine) : chooser.tree(kMostBranchedStates, budget);
    });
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
  std::size_t rows_;
};

}  // namespace

std::unique_ptr<Engine> choose_engine(const Problem& problem, const Targets& targets,
                                      const EngineOptions& options, Budget& budget) {
  return Chooser(problem, targets, options).choose(budget);
}

}  // namespace fb
