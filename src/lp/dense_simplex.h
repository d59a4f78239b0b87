// A simplex method on a dense tableau, for the small, dense and very degenerate programs that cells give.
// Updating every column is one SIMD pass, which yields exact steepest-edge weights on the way. The dual
// method, on perturbed costs, finds a feasible basis; the primal method then optimises. Where columns far
// outnumber rows, most stay parked until pricing asks for them (sifting).
#pragma once

#include <array>
#include <optional>

#include "base/random.h"
#include "kernels/pivot_choice.h"
#include "lp/float_solver.h"
#include "lp/tableau.h"

namespace fb {

class DenseSimplex final : public FloatSolver {
 public:
  // It starts with `first_columns` in the tableau, or with its own choice if there are none.
  explicit DenseSimplex(const ScaledProgram& program, std::span<const std::uint32_t> first_columns = {});

  void limits_changed(std::size_t variable) override;
  void costs_changed() override {}
  void columns_added() override;
  Outcome solve(Budget& budget) override;

  [[nodiscard]] std::vector<Place> basis() const override { return places_; }
  [[nodiscard]] std::vector<double> column_values() const override;
  [[nodiscard]] std::vector<double> multipliers() const override { return multipliers_; }

 private:
  static constexpr double kPrimalTolerance = 1e-5;
  static constexpr double kDualTolerance = 1e-9;
  static constexpr double kPivotTolerance = 1e-8;
  static constexpr double kPerturbation = 1e-3;

  // What a phase ends with. After `restart`, the limits or the tableau have changed under it.
  enum class Phase : std::uint8_t { done, blocked, restart, stopped };

  // dense_simplex.cpp: the state that both methods share, and sifting.
  void load();
  void load_slot(std::size_t slot);
  void load_row(std::size_t row);
  void load_reduced_costs();
  void move_along(std::size_t slot, double step);
  void exchange(std::size_t row, std::size_t slot, double step, Place leaving_place);
  std::optional<Phase> interruption(Budget& budget);
  [[nodiscard]] bool drifted() const;
  void read_multipliers(const std::vector<double>& by_slot, double sign);
  bool sift(bool with_costs, Budget& budget);
  void park_worst_columns(std::size_t room);
  double random_share() { return 1 + random_.share(); }

  // dense_simplex_phases.cpp
  Phase dual_phase(Budget& budget);
  void perturb_cost(std::size_t slot, double size);
  Phase primal_phase(Budget& budget);
  void widen_limits();

  [[nodiscard]] LimitedValues basics() const {
    return {values_.data(), lower_.data(), upper_.data(), lower_.size()};
  }
  [[nodiscard]] LimitedValues costs() const {
    return {reduced_costs_.data(), cost_lower_.data(), cost_upper_.data(), reduced_costs_.size()};
  }
  std::array<std::vector<double>*, 5> slot_arrays() {
    return {&slot_values_, &moves_, &reduced_costs_, &cost_lower_, &cost_upper_};
  }

  const ScaledProgram& program_;
  Tableau tableau_;
  std::vector<Place> places_;
  std::vector<double> multipliers_;
  // By row of the tableau.
  Tableau::Vector values_;
  Tableau::Vector scratch_;
  std::vector<double> lower_;
  std::vector<double> upper_;
  // By slot. `moves_` is the way that the variable can go: 1 up, -1 down, 0 neither. At an optimum each
  // reduced cost is within its own limits.
  std::vector<double> slot_values_;
  std::vector<double> moves_;
  std::vector<double> reduced_costs_;
  std::vector<double> cost_lower_;
  std::vector<double> cost_upper_;
  bool widened_ = false;
  std::size_t pivots_since_check_ = 0;
  std::size_t pivots_left_ = 0;
  Random random_;
};

}  // namespace fb
