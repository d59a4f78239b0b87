#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/budget.h"
#include "bound/argument.h"
#include "model/cells.h"

namespace fb {

struct Guide;

// The formulae that an engine's objectives will be made of.
struct Targets {
  std::vector<Formula> formulae;
  // Those whose supports are worth branching on, by number.
  std::vector<std::size_t> pivotal{};
};

// A linear form over Targets. With no terms, it asks only whether any data set fits.
struct Objective {
  std::vector<std::pair<std::size_t, Rational>> terms;

  [[nodiscard]] LinearForm form(const Targets& targets) const;
  // With `true` for every formula, which is enough for step_of and size_of.
  [[nodiscard]] LinearForm coefficients() const;
};

struct Demand {
  // Only if the problem is in whole rows; without it, such a problem is relaxed.
  bool whole_rows = false;
  // Minimum::nearly will not do.
  bool exact = false;
  // What to hand back beyond the numbers.
  bool witness = false;
  bool argument = false;
  // How much of the budget may go on the step from fractional to whole rows.
  std::int64_t whole_row_work = 5 * Budget::kSecond;
  // Told the proved bound and the value reached so far, as often as the engine likes.
  std::function<void(const std::optional<Rational>&, const std::optional<Rational>&)> report{};
  // Proved already, so a data set that reaches it ends the search.
  std::optional<Rational> known_bound{};
};

// Whatever is set has been established in exact arithmetic. A search that is stopped sets less.
struct Minimum {
  // No data set fits.
  bool infeasible = false;
  // No data set that fits has a lower value.
  std::optional<Rational> bound{};
  // The value of a data set that fits every constraint exactly.
  std::optional<Rational> reached{};
  // The two are within 1e-8 of the total, which counts as equal on a large problem with fractional rows.
  // With no witness, the data set is then only known to have a value between them.
  bool nearly = false;
  // If Demand::witness: that data set.
  std::optional<Population> witness{};
  // Any multiple of these rows can be added to a data set that fits, and lowers its value.
  std::optional<Population> ray{};
  // From an engine that was asked for whole rows and has only the fractional bound: its fractional solution,
  // or whole rows near that, which need not fit.
  std::shared_ptr<const Guide> guide{};
  std::optional<Population> proposal{};
  // If Demand::argument: why `infeasible` or `bound` holds. Empty if the reasoning cannot be put that way.
  Argument argument{};

  [[nodiscard]] bool tight() const { return reached && (nearly || ray || bound == reached); }
};

// Takes the higher bound and the lower value reached, each with its evidence.
void keep_better(Minimum& best, Minimum other);

// One way to minimise over the data sets that fit a Problem. It refers to the problem and the targets that
// it was made for, may carry what it learnt from one call to the next, and is used by one thread.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // It may take long to prove anything, so a relaxation should go first.
  [[nodiscard]] virtual bool slow() const { return false; }
  virtual Minimum minimise(const Objective& objective, const Demand& demand, Budget& budget) = 0;
};

}  // namespace fb
