#include "lp/highs_solver.h"

#include <Highs.h>
#include <interfaces/highs_c_api.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <numeric>

namespace fb {
namespace {

HighsInt index(std::size_t value) { return static_cast<HighsInt>(value); }

// Limits are multiplied by 2^exponent.
HighsLp highs_form(const ScaledProgram& program, int exponent) {
  HighsLp lp;
  lp.num_row_ = index(program.rows());
  lp.num_col_ = index(program.columns());
  for (std::size_t v = 0; v < program.rows() + program.columns(); ++v) {
    const bool row = v < program.rows();
    (row ? lp.row_lower_ : lp.col_lower_).push_back(std::ldexp(program.lower(v), exponent));
    (row ? lp.row_upper_ : lp.col_upper_).push_back(std::ldexp(program.upper(v), exponent));
    if (row) continue;
    lp.col_cost_.push_back(program.cost(v));
    program.for_each_entry(v - program.rows(), [&](std::uint32_t i, double value) {
      lp.a_matrix_.index_.push_back(index(i));
      lp.a_matrix_.value_.push_back(value);
    });
    lp.a_matrix_.start_.push_back(index(lp.a_matrix_.index_.size()));
  }
  return lp;
}

// Made and destroyed inside the library. The inline destructor uses its data, which would make every command
// load it at the start.
using OwnedHighs = std::unique_ptr<void, decltype(&Highs_destroy)>;

void configure(Highs& highs) {
  highs.setOptionValue("output_flag", false);
  highs.setOptionValue("threads", 1);
  // The margins of tables are full of dependent equations. Looking for them takes longer than the solve, and
  // cannot be stopped.
  highs.setOptionValue("presolve_rule_off",
                       1 << kPresolveRuleDependentEquations | 1 << kPresolveRuleDependentFreeCols);
}

void stop_with(Highs& highs, const Budget& budget, HighsCallbackType moment) {
  highs.setCallback([&budget](int, const std::string&, const HighsCallbackOutput*, HighsCallbackInput* in,
                              void*) { in->user_interrupt = budget.spent(); });
  highs.startCallback(moment);
}

// HiGHS catches some failures to allocate, and is in no state to go on after one.
void run_highs(Highs& highs) {
  highs.run();
  if (highs.getModelStatus() == HighsModelStatus::kMemoryLimit) throw std::bad_alloc();
}

std::int64_t iteration_cost(const Program& program) {
  return static_cast<std::int64_t>(
      highs_pivot_cost(static_cast<double>(program.rows), static_cast<double>(program.entry_rows.size())));
}

HighsInt affordable(const Budget& budget, std::int64_t each) {
  return static_cast<HighsInt>(std::clamp<std::int64_t>(budget.left() / each, 1, kHighsIInf));
}

class HighsSolver final : public FloatSolver {
 public:
  explicit HighsSolver(const ScaledProgram& program) : program_(program) {
    configure(highs_);
    highs_.setOptionValue("solver", "simplex");
    highs_.setOptionValue("dual_feasibility_tolerance", 1e-9);
    highs_.passModel(highs_form(program, 0));
  }

  void limits_changed(std::size_t variable) override {
    const double lower = program_.lower(variable);
    const double upper = program_.upper(variable);
    if (variable < program_.rows()) {
      highs_.changeRowBounds(index(variable), lower, upper);
    } else {
      highs_.changeColBounds(index(variable - program_.rows()), lower, upper);
    }
    primal_feasible_ = false;
  }

  void costs_changed() override {
    std::vector<double> costs(program_.columns());
    for (std::size_t j = 0; j < costs.size(); ++j) costs[j] = program_.cost(program_.rows() + j);
    if (!costs.empty()) highs_.changeColsCost(0, index(costs.size() - 1), costs.data());
  }

  void columns_added() override {
    for (auto j = static_cast<std::size_t>(highs_.getNumCol()); j < program_.columns(); ++j) {
      std::vector<HighsInt> rows;
      std::vector<double> values;
      program_.for_each_entry(j, [&](std::uint32_t row, double value) {
        rows.push_back(index(row));
        values.push_back(value);
      });
      const std::size_t v = program_.rows() + j;
      highs_.addCol(program_.cost(v), program_.lower(v), program_.upper(v), index(rows.size()), rows.data(),
                    values.data());
    }
  }

  Outcome solve(Budget& budget) override {
    const std::int64_t each = iteration_cost(program_.exact());
    stop_with(highs_, budget, kCallbackSimplexInterrupt);
    highs_.setOptionValue("simplex_iteration_limit", affordable(budget, each));
    highs_.setOptionValue("simplex_strategy",
                          primal_feasible_ ? kSimplexStrategyPrimal : kSimplexStrategyDual);
    run_highs(highs_);
    budget.charge(each * (20 + std::max<HighsInt>(0, highs_.getInfo().simplex_iteration_count)));
    multipliers_ = highs_.getSolution().row_dual;
    multipliers_.resize(program_.rows());
    primal_feasible_ = highs_.getModelStatus() == HighsModelStatus::kOptimal;
    if (primal_feasible_) return Outcome::optimal;
    if (highs_.getModelStatus() == HighsModelStatus::kUnbounded) return Outcome::unbounded;
    bool has_ray = false;
    if (highs_.getModelStatus() == HighsModelStatus::kInfeasible)
      highs_.getDualRay(has_ray, multipliers_.data());
    return has_ray ? Outcome::infeasible : Outcome::unfinished;
  }

  [[nodiscard]] std::vector<Place> basis() const override {
    const HighsBasis& basis = highs_.getBasis();
    std::vector<Place> places;
    if (!basis.valid) return places;
    for (const auto* statuses : {&basis.row_status, &basis.col_status}) {
      for (const HighsBasisStatus status : *statuses) {
        places.push_back(status == HighsBasisStatus::kBasic   ? Place::basic
                         : status == HighsBasisStatus::kUpper ? Place::upper
                                                              : Place::lower);
      }
    }
    return places;
  }

  [[nodiscard]] std::vector<double> column_values() const override {
    std::vector<double> values = highs_.getSolution().col_value;
    values.resize(program_.columns());
    return values;
  }

  [[nodiscard]] std::vector<double> multipliers() const override { return multipliers_; }

 private:
  const ScaledProgram& program_;
  OwnedHighs owned_{Highs_create(), &Highs_destroy};
  Highs& highs_ = *static_cast<Highs*>(owned_.get());
  std::vector<double> multipliers_;
  bool primal_feasible_ = false;
};

}  // namespace

std::unique_ptr<FloatSolver> make_highs_solver(const ScaledProgram& program) {
  return std::make_unique<HighsSolver>(program);
}

std::optional<Fractions> propose_whole_solution(const Program& program,
                                                const std::optional<Integer>& highest_cost, Budget& budget) {
  // HiGHS does not poll for a stop in its presolve or its root's cuts, which can take minutes on dense
  // programs.
  constexpr std::size_t kMostEntries = 300'000;
  constexpr std::size_t kMostEntriesToPresolve = 20'000;
  if (program.entry_rows.size() > kMostEntries || budget.spent()) return std::nullopt;
  const ScaledProgram scaled(program);
  HighsLp lp = highs_form(scaled, scaled.value_exponent());
  lp.integrality_.assign(program.columns(), HighsVarType::kInteger);
  const OwnedHighs owned(Highs_create(), &Highs_destroy);
  Highs& highs = *static_cast<Highs*>(owned.get());
  configure(highs);
  highs.passModel(std::move(lp));
  if (highest_cost) {
    std::vector<HighsInt> columns(program.columns());
    std::ranges::iota(columns, 0);
    std::vector<double> costs;
    for (const Integer& cost : program.cost) costs.push_back(cost.to_double());
    highs.addRow(-kHighsInf, highest_cost->to_double(), index(columns.size()), columns.data(), costs.data());
  }
  // Its root alone can take long, so it is charged at every poll as well as by the node.
  const std::int64_t each = 200 * iteration_cost(program);
  highs.setCallback([&](int, const std::string&, const HighsCallbackOutput*, HighsCallbackInput* in, void*) {
    budget.charge(each);
    in->user_interrupt = budget.spent();
  });
  highs.startCallback(kCallbackMipInterrupt);
  highs.setOptionValue("mip_max_nodes", affordable(budget, each));
  highs.setOptionValue("mip_rel_gap", 0.0);
  if (program.entry_rows.size() > kMostEntriesToPresolve) highs.setOptionValue("presolve", "off");
  run_highs(highs);
  if (!highs.getSolution().value_valid) return std::nullopt;
  Fractions x;
  for (const double value : highs.getSolution().col_value) {
    x.numerators.push_back(std::isfinite(value) ? Integer::from_double(value) : Integer());
  }
  if (x.numerators.size() != program.columns() || !program.admits(x)) return std::nullopt;
  return x;
}

}  // namespace fb
