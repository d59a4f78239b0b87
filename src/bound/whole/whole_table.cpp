#include "bound/whole/whole_table.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "lp/whole_search.h"

namespace fb {
namespace {

double rounding_error(double rows) { return std::min(1e-4 + 1e-13 * rows, 0.25); }

// The number of the line through the cell along this axis.
std::size_t line_of(const CellArray& table, std::size_t cell, std::size_t axis) {
  const std::size_t stride = table.stride(axis);
  return cell % stride + cell / (stride * table.sizes[axis]) * stride;
}

// Two columns for each cell: the rows that it gains, and those that it loses.
Program program_of_change(const CellArray& now, const CellArray& guide, double leeway,
                          const std::vector<TableSum>& sums) {
  Program program;
  std::vector<std::size_t> first_lines;
  for (const std::uint32_t size : now.sizes) {
    first_lines.push_back(program.limits.size());
    program.limits.resize(program.limits.size() + now.rows.size() / size, {0, 0});
  }
  const std::size_t first_sum = program.limits.size();
  for (const TableSum& sum : sums) {
    Integer value;
    for (const auto& [entry, rows] : std::views::zip(sum.entries, now.rows))
      value.add_product(entry, static_cast<std::int64_t>(rows));
    auto& [lower, upper] = program.limits.emplace_back(sum.limits);
    if (lower) *lower -= value;
    if (upper) *upper -= value;
  }
  program.rows = program.limits.size();
  for (std::size_t cell = 0; cell < now.rows.size(); ++cell) {
    const double wanted = guide.rows[cell];
    const double least = std::max(0.0, std::floor(wanted + rounding_error(wanted)) - leeway) - now.rows[cell];
    const double most = std::ceil(wanted - rounding_error(wanted)) + leeway - now.rows[cell];
    for (const int sign : {1, -1}) {
      for (std::size_t axis = 0; axis < now.sizes.size(); ++axis)
        program.add_entry(static_cast<std::uint32_t>(first_lines[axis] + line_of(now, cell, axis)), sign);
      for (std::size_t k = 0; k < sums.size(); ++k) {
        if (!sums[k].entries[cell].is_zero())
          program.add_entry(static_cast<std::uint32_t>(first_sum + k), sums[k].entries[cell] * sign);
      }
      const auto amount = [](double rows) { return static_cast<std::int64_t>(std::max(0.0, rows)); };
      // Rows are hard to move in and out of a cell that has few.
      program.finish_column({amount(sign > 0 ? least : -most), amount(sign > 0 ? most : -least)},
                            amount(1 + 32 / (1 + wanted)));
    }
  }
  return program;
}

}  // namespace

bool looks_whole(double rows) { return std::abs(rows - std::rint(rows)) <= rounding_error(rows); }

std::optional<CellArray> change_to_guide(const CellArray& now, const CellArray& guide) {
  if (!std::ranges::all_of(guide.rows, looks_whole)) return std::nullopt;
  CellArray change = now;
  for (std::size_t cell = 0; cell < now.rows.size(); ++cell)
    change.rows[cell] = std::rint(guide.rows[cell]) - now.rows[cell];
  for (std::size_t axis = 0; axis < now.sizes.size(); ++axis) {
    std::vector<double> totals(now.rows.size() / now.sizes[axis]);
    for (std::size_t cell = 0; cell < now.rows.size(); ++cell)
      totals[line_of(now, cell, axis)] += change.rows[cell];
    if (std::ranges::any_of(totals, [](double total) { return total != 0; })) return std::nullopt;
  }
  return change;
}

std::optional<CellArray> change_to_fit(const CellArray& now, const CellArray& guide, double leeway,
                                       const std::vector<TableSum>& sums, Budget& budget) {
  constexpr std::int64_t kWork = 20 * Budget::kMillisecond;
  LpSolver solver(program_of_change(now, guide, leeway, sums));
  const WholeSolution found =
      search_whole(solver, {.work = kWork, .good_enough = [](const Fractions&) { return true; }}, budget);
  if (!found.point) return std::nullopt;
  CellArray change = now;
  for (std::size_t cell = 0; cell < now.rows.size(); ++cell)
    change.rows[cell] =
        (found.point->numerators[2 * cell] - found.point->numerators[2 * cell + 1]).to_double();
  return change;
}

}  // namespace fb
