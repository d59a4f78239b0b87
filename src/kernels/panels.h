// Cholesky's method on a lower triangle that is stored in panels of eight rows, column by column. That is
// the order in which a register tile reads it (Goto and van de Geijn), so nothing is ever repacked.
#pragma once

#include <cstddef>

namespace fb {

inline constexpr std::size_t kPanelRows = 8;

struct Panels {
  // On a cache-line boundary.
  double* data = nullptr;
  std::size_t count = 0;

  static constexpr std::size_t start_of(std::size_t panel) {
    return kPanelRows * kPanelRows * panel * (panel + 1) / 2;
  }
  [[nodiscard]] double* operator[](std::size_t panel) const { return data + start_of(panel); }
};

// The panels from `first` up to `last`, or the columns with the same numbers.
struct PanelRange {
  std::size_t first;
  std::size_t last;
};

// Factors the square block on the diagonal, once all that is left of it is done. A row whose pivot is not
// above its entry in `pivots` is left out: its column becomes 0. `pivots` gets the inverse of the factor's
// diagonal, and 0 for those rows.
void factor_diagonal_block(Panels matrix, PanelRange block, double* pivots);
// Then finishes these rows below the block.
void factor_below_block(Panels matrix, PanelRange block, PanelRange rows, const double* pivots);

// Replaces `vector` with the solution of L z = vector, or of L' z = vector.
void solve_lower(Panels factor, const double* pivots, double* vector);
void solve_upper(Panels factor, const double* pivots, double* vector);

// Replaces L, which must be 0 above its diagonal, with L L'. It only multiplies and adds entries, so on
// whole numbers it is exact while no row is longer than 2^26.
void multiply_by_transpose(Panels matrix);

}  // namespace fb
