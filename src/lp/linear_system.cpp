// Sparse elimination takes the pivots that cause little fill, which is nearly all of them in the bases of
// tables and trees. The dense rest goes to FLINT's p-adic solver.
#include "lp/linear_system.h"

#include <flint/fmpz.h>
#include <flint/fmpz_mat.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <memory>
#include <ranges>
#include <system_error>
#include <thread>

#include "base/flint_memory.h"
#include "lp/program.h"

namespace fb {
namespace {

class FlintMatrix {
 public:
  FlintMatrix(std::size_t rows, std::size_t columns) {
    make_flint_throw();
    fmpz_mat_init(&matrix_, static_cast<slong>(rows), static_cast<slong>(columns));
  }
  FlintMatrix(const FlintMatrix&) = delete;
  FlintMatrix& operator=(const FlintMatrix&) = delete;
  ~FlintMatrix() {
    try {
      fmpz_mat_clear(&matrix_);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): as in Integer::release
    }
  }

  fmpz_mat_struct* get() { return &matrix_; }
  fmpz* at(std::size_t row, std::size_t column) {
    return fmpz_mat_entry(&matrix_, static_cast<slong>(row), static_cast<slong>(column));
  }

 private:
  fmpz_mat_struct matrix_{};
};

struct DenseSystem {
  explicit DenseSystem(std::size_t size) : matrix(size, size), values(size, 1), solution(size, 1) {}

  // False if the matrix is singular.
  bool solve() { return fmpz_mat_solve(solution.get(), denominator.fmpz(), matrix.get(), values.get()) != 0; }

  FlintMatrix matrix;
  FlintMatrix values;
  FlintMatrix solution;
  Integer denominator;
};

// FLINT cannot be interrupted, so a long solve gets a thread, which a stop leaves to end by itself.
bool solve_unless_stopped(const std::shared_ptr<DenseSystem>& system, const Budget& budget) {
  std::packaged_task<bool()> task([system] { return system->solve(); });
  std::future<bool> solved = task.get_future();
  try {
    std::thread([task = std::move(task)]() mutable {
      std::exchange(task, {})();
      flint_cleanup();
    }).detach();
  } catch (const std::system_error&) {
    // There is no room for another thread's stack.
    return system->solve();
  }
  while (solved.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
    if (budget.spent()) return false;
  }
  return solved.get();
}

class Elimination {
 public:
  Elimination(std::vector<Equation> equations, Budget& budget)
      : equations_(std::move(equations)),
        budget_(budget),
        holders_(equations_.size()),
        counts_(equations_.size()),
        used_(equations_.size()),
        solved_(equations_.size()),
        solution_(equations_.size()) {
    for (std::uint32_t e = 0; e < equations_.size(); ++e) {
      for (const auto& term : equations_[e].terms) hold(term.first, e);
    }
  }

  std::optional<std::vector<Rational>> solve() && {
    for (std::size_t fill = 0; fill <= (equations_.size() - pivots_.size()) && !budget_.spent();) {
      if (!sweep(fill)) fill = 2 * fill + 1;
    }
    if (budget_.spent() || !solve_dense_rest()) return std::nullopt;
    for (const auto& [e, unknown] : pivots_ | std::views::reverse) {
      Rational value = equations_[e].value;
      for (const auto& [other, coefficient] : equations_[e].terms) {
        if (other != unknown) value -= coefficient * solution_[other];
      }
      solution_[unknown] = value / *coefficient_of(e, unknown);
    }
    return std::move(solution_);
  }

 private:
  void hold(std::uint32_t unknown, std::uint32_t e) {
    holders_[unknown].push_back(e);
    ++counts_[unknown];
  }

  [[nodiscard]] const Rational* coefficient_of(std::uint32_t e, std::uint32_t unknown) const {
    const auto& terms = equations_[e].terms;
    const auto place =
        std::ranges::lower_bound(terms, unknown, {}, [](const auto& term) { return term.first; });
    return place != terms.end() && place->first == unknown ? &place->second : nullptr;
  }

  // Takes every pivot whose Markowitz count is at most `fill`.
  bool sweep(std::size_t fill) {
    const std::size_t before = pivots_.size();
    for (std::uint32_t e = 0; e < equations_.size(); ++e) {
      const auto& terms = equations_[e].terms;
      if (used_[e] || terms.empty()) continue;
      budget_.charge(2 * terms.size());
      const std::uint32_t unknown =
          std::ranges::min_element(terms, {}, [&](const auto& term) { return counts_[term.first]; })->first;
      if ((terms.size() - 1) * (counts_[unknown] - 1) <= fill) eliminate(e, unknown);
    }
    return pivots_.size() > before;
  }

  void eliminate(std::uint32_t pivot, std::uint32_t unknown) {
    used_[pivot] = solved_[unknown] = true;
    pivots_.emplace_back(pivot, unknown);
    for (const auto& term : equations_[pivot].terms) --counts_[term.first];
    for (const std::uint32_t e : std::exchange(holders_[unknown], {})) {
      const Rational* coefficient = used_[e] ? nullptr : coefficient_of(e, unknown);
      if (coefficient != nullptr)
        add_multiple(e, -*coefficient / *coefficient_of(pivot, unknown), equations_[pivot]);
    }
  }

  void add_multiple(std::uint32_t e, const Rational& factor, const Equation& source) {
    Equation& target = equations_[e];
    budget_.charge(10 * target.terms.size() + 50 * source.terms.size());
    target.value += factor * source.value;
    decltype(target.terms) merged;
    merged.reserve(target.terms.size() + source.terms.size());
    auto old = target.terms.begin();
    for (const auto& [unknown, coefficient] : source.terms) {
      for (; old != target.terms.end() && old->first < unknown; ++old) merged.push_back(std::move(*old));
      Rational sum = factor * coefficient;
      if (old != target.terms.end() && old->first == unknown) {
        sum += (old++)->second;
      } else {
        hold(unknown, e);
      }
      if (sum.is_zero()) {
        --counts_[unknown];
      } else {
        merged.emplace_back(unknown, std::move(sum));
      }
    }
    std::move(old, target.terms.end(), std::back_inserter(merged));
    target.terms = std::move(merged);
  }

  bool solve_dense_rest() {
    std::vector<std::uint32_t> unknowns;
    std::vector<std::size_t> place(equations_.size());
    for (std::uint32_t u = 0; u < equations_.size(); ++u) {
      place[u] = unknowns.size();
      if (!solved_[u]) unknowns.push_back(u);
    }
    const std::size_t size = unknowns.size();
    if (size == 0) return true;
    // Paid in advance, since FLINT does not tell how far it is.
    budget_.charge(size * size * (size + 100));
    if (budget_.spent()) return false;
    const auto system = std::make_shared<DenseSystem>(size);
    auto& [matrix, values, solution, denominator] = *system;
    std::size_t row = 0;
    for (std::uint32_t e = 0; e < equations_.size(); ++e) {
      if (used_[e]) continue;
      auto numbers = equations_[e].terms | std::views::values | std::ranges::to<std::vector>();
      numbers.push_back(equations_[e].value);
      const Fractions whole = Fractions::from(numbers);
      for (std::size_t k = 0; k + 1 < numbers.size(); ++k) {
        fmpz_set(matrix.at(row, place[equations_[e].terms[k].first]), whole.numerators[k].fmpz());
      }
      fmpz_set(values.at(row++, 0), whole.numerators.back().fmpz());
    }
    constexpr std::size_t kLargestQuickSystem = 300;
    if (!(size <= kLargestQuickSystem ? system->solve() : solve_unless_stopped(system, budget_)))
      return false;
    for (std::size_t k = 0; k < size; ++k) {
      Integer numerator;
      fmpz_set(numerator.fmpz(), solution.at(k, 0));
      solution_[unknowns[k]] = Rational(std::move(numerator), denominator);
    }
    return true;
  }

  std::vector<Equation> equations_;
  Budget& budget_;
  // By unknown: the equations that have held it, and how many unused ones do now.
  std::vector<std::vector<std::uint32_t>> holders_;
  std::vector<std::size_t> counts_;
  std::vector<bool> used_;
  std::vector<bool> solved_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pivots_;
  std::vector<Rational> solution_;
};

}  // namespace

std::optional<std::vector<Rational>> solve_exactly(std::vector<Equation> equations, Budget& budget) {
  return Elimination(std::move(equations), budget).solve();
}

}  // namespace fb
