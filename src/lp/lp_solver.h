#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lp/exact_simplex.h"
#include "lp/float_solver.h"

namespace fb {

// Solves a Program again and again as it changes: floating point proposes and exact arithmetic accepts.
class LpSolver {
 public:
  enum class Method : std::uint8_t { by_shape, dense, highs };

  // `first_columns`, if any, are those most likely to be in the solution.
  explicit LpSolver(Program program, Method method = Method::by_shape,
                    std::span<const std::uint32_t> first_columns = {});
  LpSolver(const LpSolver&) = delete;
  LpSolver& operator=(const LpSolver&) = delete;

  [[nodiscard]] const Program& program() const { return program_; }
  void set_limits(std::size_t variable, Limits limits);
  void set_cost(std::vector<Integer> cost);
  // `append` adds columns to the program and changes nothing else.
  template <class Append>
  void add_columns(Append append) {
    append(program_);
    scaled_.read_new_columns();
    proposer_->columns_added();
  }

  // Runs the floating-point method. The calls below work from where it ended.
  Outcome propose(Budget& budget);
  [[nodiscard]] std::vector<double> proposed_columns() const;
  // In fixed point, exactly as proposed_bound takes them when they are not simple fractions.
  [[nodiscard]] Fractions proposed_multipliers() const;
  // Simple fractions if the multipliers look like such, else in fixed point.
  [[nodiscard]] Fractions simplest_multipliers() const;
  // A cheap and true bound or contradiction, which may fall a little short of the optimum.
  [[nodiscard]] std::optional<DualBound> proposed_bound(Budget& budget) const;
  // Whether the proposed values are good enough to tell whole numbers from fractions.
  [[nodiscard]] bool resolves_fractions() const;
  // The exact answer.
  [[nodiscard]] Solution accept(Budget& budget) const;

  Solution solve(Budget& budget) {
    propose(budget);
    return accept(budget);
  }

 private:
  [[nodiscard]] std::optional<DualBound> prove(Fractions multipliers) const;
  [[nodiscard]] std::optional<Fractions> guessed_multipliers() const;
  [[nodiscard]] std::optional<DualBound> guessed_bound() const;

  Program program_;
  ScaledProgram scaled_;
  std::unique_ptr<FloatSolver> proposer_;
  bool dense_;
  Outcome proposed_ = Outcome::unfinished;
};

}  // namespace fb
