// Included by every_target.cpp, once for each SIMD target.
#include <algorithm>
#include <cmath>

#include <hwy/highway.h>

#include "kernels/panels.h"

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using PanelTag = hn::CappedTag<double, kPanelRows>;
using PanelVector = hn::Vec<PanelTag>;
constexpr std::size_t kPanelLanes = hn::MaxLanes(PanelTag());
constexpr std::size_t kSide = kPanelRows;
// A tile of three vectors by so many columns fills the registers.
constexpr std::size_t kTileColumns = kPanelLanes == 8 ? 8 : 4;
constexpr std::size_t kTilePanels = 3;

enum class Tile : std::uint8_t { subtract, subtract_and_solve, product };

// For one vector of rows in each of kPanels panels, and the columns of panel `j` from `offset` on.
template <Tile kTile, std::size_t kPanels>
HWY_INLINE void tile(double* const* rows, const double* other, std::size_t j, std::size_t offset,
                     const double* pivots, double* const* results) {
  const PanelTag d;
  const std::size_t first = kSide * j + offset;
  PanelVector sums[kPanels][kTileColumns];
#pragma GCC unroll 24
  for (std::size_t t = 0; t < kPanels * kTileColumns; ++t) {
    const std::size_t p = t / kTileColumns;
    const std::size_t c = t % kTileColumns;
    sums[p][c] = kTile == Tile::product ? hn::Zero(d) : hn::Load(d, rows[p] + kSide * (first + c));
  }
  const std::size_t depth = kTile == Tile::product    ? kSide * (j + 1)
                            : kTile == Tile::subtract ? kSide * j
                                                      : first;
  for (std::size_t k = 0; k < depth; ++k) {
    PanelVector left[kPanels];
#pragma GCC unroll 3
    for (std::size_t p = 0; p < kPanels; ++p) left[p] = hn::Load(d, rows[p] + kSide * k);
#pragma GCC unroll 8
    for (std::size_t c = 0; c < kTileColumns; ++c) {
      const PanelVector right = hn::Set(d, other[kSide * k + offset + c]);
#pragma GCC unroll 3
      for (std::size_t p = 0; p < kPanels; ++p) {
        sums[p][c] = kTile == Tile::product ? hn::MulAdd(left[p], right, sums[p][c])
                                            : hn::NegMulAdd(left[p], right, sums[p][c]);
      }
    }
  }
#pragma GCC unroll 8
  for (std::size_t c = 0; c < kTileColumns; ++c) {
#pragma GCC unroll 3
    for (std::size_t p = 0; p < kPanels; ++p) {
      if constexpr (kTile == Tile::subtract_and_solve) {
#pragma GCC unroll 8
        for (std::size_t k = 0; k < c; ++k) {
          const PanelVector right = hn::Set(d, other[kSide * (first + k) + offset + c]);
          sums[p][c] = hn::NegMulAdd(sums[p][k], right, sums[p][c]);
        }
        sums[p][c] = hn::Mul(sums[p][c], hn::Set(d, pivots[first + c]));
      }
      hn::Store(sums[p][c], d, results[p] + kSide * (offset + c));
    }
  }
}

template <Tile kTile, std::size_t kPanels>
void update_panels(Panels matrix, std::size_t i, std::size_t j, const double* pivots) {
  // A product reads the entries that it replaces.
  HWY_ALIGN double products[kPanels][kSide * kSide];
  for (std::size_t lane = 0; lane < kSide; lane += kPanelLanes) {
    double* rows[kPanels];
    double* results[kPanels];
    for (std::size_t p = 0; p < kPanels; ++p) {
      rows[p] = matrix[i + p] + lane;
      results[p] = kTile == Tile::product ? products[p] + lane : rows[p] + kSide * kSide * j;
    }
    for (std::size_t offset = 0; offset < kSide; offset += kTileColumns)
      tile<kTile, kPanels>(rows, matrix[j], j, offset, pivots, results);
  }
  for (std::size_t p = 0; kTile == Tile::product && p < kPanels; ++p)
    std::copy_n(products[p], kSide * kSide, matrix[i + p] + kSide * kSide * j);
}

template <Tile kTile>
void update_rows(Panels matrix, PanelRange rows, std::size_t j, const double* pivots) {
  std::size_t i = rows.first;
  for (; i + kTilePanels <= rows.last; i += kTilePanels) update_panels<kTile, 3>(matrix, i, j, pivots);
  if (i + 2 == rows.last) update_panels<kTile, 2>(matrix, i, j, pivots);
  if (i + 1 == rows.last) update_panels<kTile, 1>(matrix, i, j, pivots);
}

void factor_square(double* square, double* pivots) {
  const PanelTag d;
  for (std::size_t c = 0; c < kSide; ++c) {
    double* column = square + kSide * c;
    pivots[c] = column[c] > pivots[c] ? 1 / std::sqrt(column[c]) : 0;
    for (std::size_t r = 0; r < kSide; r += kPanelLanes) {
      const auto below = hn::Ge(hn::Iota(d, r), hn::Set(d, static_cast<double>(c)));
      hn::Store(hn::IfThenElseZero(below, hn::Mul(hn::Load(d, column + r), hn::Set(d, pivots[c]))), d,
                column + r);
    }
    for (std::size_t k = c + 1; k < kSide; ++k) {
      for (std::size_t r = 0; r < kSide; r += kPanelLanes) {
        double* entries = square + kSide * k + r;
        hn::Store(hn::NegMulAdd(hn::Load(d, column + r), hn::Set(d, column[k]), hn::Load(d, entries)), d,
                  entries);
      }
    }
  }
}

void factor_diagonal_block(Panels matrix, PanelRange block, double* pivots) {
  for (std::size_t j = block.first; j < block.last; ++j) {
    update_panels<Tile::subtract, 1>(matrix, j, j, pivots);
    factor_square(matrix[j] + kSide * kSide * j, pivots + kSide * j);
    update_rows<Tile::subtract_and_solve>(matrix, {j + 1, block.last}, j, pivots);
  }
}

void factor_below_block(Panels matrix, PanelRange block, PanelRange rows, const double* pivots) {
  for (std::size_t i = rows.first; i < rows.last; i += kTilePanels) {
    for (std::size_t j = block.first; j < block.last; ++j)
      update_rows<Tile::subtract_and_solve>(matrix, {i, std::min(i + kTilePanels, rows.last)}, j, pivots);
  }
}

void multiply_by_transpose(Panels matrix) {
  constexpr std::size_t kBlock = 12;
  // From the right, since a column of the product needs only those up to its own.
  for (std::size_t last = matrix.count; last > 0;) {
    const std::size_t first = last - std::min(last, kBlock);
    for (std::size_t i = last; i < matrix.count; i += kTilePanels) {
      for (std::size_t j = last; j-- > first;)
        update_rows<Tile::product>(matrix, {i, std::min(i + kTilePanels, matrix.count)}, j, nullptr);
    }
    for (std::size_t j = last; j-- > first;) {
      update_rows<Tile::product>(matrix, {j + 1, last}, j, nullptr);
      update_panels<Tile::product, 1>(matrix, j, j, nullptr);
    }
    last = first;
  }
}

void solve_lower(Panels factor, const double* pivots, double* vector) {
  const PanelTag d;
  for (std::size_t i = 0; i < factor.count; ++i) {
    double* z = vector + kSide * i;
    for (std::size_t lane = 0; lane < kSide; lane += kPanelLanes) {
      const double* rows = factor[i] + lane;
      PanelVector sums[4] = {hn::LoadU(d, z + lane), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
      for (std::size_t k = 0; k < kSide * i; k += 4) {
#pragma GCC unroll 4
        for (std::size_t c = 0; c < 4; ++c)
          sums[c] = hn::NegMulAdd(hn::Load(d, rows + kSide * (k + c)), hn::Set(d, vector[k + c]), sums[c]);
      }
      hn::StoreU(hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])), d, z + lane);
    }
    const double* square = factor[i] + kSide * kSide * i;
    for (std::size_t r = 0; r < kSide; ++r) {
      double rest = z[r];
      for (std::size_t c = 0; c < r; ++c) rest -= square[kSide * c + r] * z[c];
      z[r] = rest * pivots[kSide * i + r];
    }
  }
}

void solve_upper(Panels factor, const double* pivots, double* vector) {
  const PanelTag d;
  for (std::size_t j = factor.count; j-- > 0;) {
    PanelVector sums[kSide];
    for (PanelVector& sum : sums) sum = hn::Zero(d);
    for (std::size_t i = j + 1; i < factor.count; ++i) {
      for (std::size_t lane = 0; lane < kSide; lane += kPanelLanes) {
        const PanelVector known = hn::LoadU(d, vector + kSide * i + lane);
#pragma GCC unroll 8
        for (std::size_t c = 0; c < kSide; ++c)
          sums[c] = hn::MulAdd(hn::Load(d, factor[i] + kSide * (kSide * j + c) + lane), known, sums[c]);
      }
    }
    double* z = vector + kSide * j;
#pragma GCC unroll 8
    for (std::size_t c = 0; c < kSide; ++c) z[c] -= hn::ReduceSum(d, sums[c]);
    const double* square = factor[j] + kSide * kSide * j;
    for (std::size_t c = kSide; c-- > 0;) {
      double rest = z[c];
      for (std::size_t r = kSide - 1; r > c; --r) rest -= square[kSide * c + r] * z[r];
      z[c] = rest * pivots[kSide * j + c];
    }
  }
}

}  // namespace
}  // namespace fb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fb {

HWY_EXPORT(factor_diagonal_block);
HWY_EXPORT(factor_below_block);
HWY_EXPORT(solve_lower);
HWY_EXPORT(solve_upper);
HWY_EXPORT(multiply_by_transpose);

void factor_diagonal_block(Panels matrix, PanelRange block, double* pivots) {
  HWY_DYNAMIC_DISPATCH(factor_diagonal_block)(matrix, block, pivots);
}

void factor_below_block(Panels matrix, PanelRange block, PanelRange rows, const double* pivots) {
  HWY_DYNAMIC_DISPATCH(factor_below_block)(matrix, block, rows, pivots);
}

void solve_lower(Panels factor, const double* pivots, double* vector) {
  HWY_DYNAMIC_DISPATCH(solve_lower)(factor, pivots, vector);
}

void solve_upper(Panels factor, const double* pivots, double* vector) {
  HWY_DYNAMIC_DISPATCH(solve_upper)(factor, pivots, vector);
}

void multiply_by_transpose(Panels matrix) { HWY_DYNAMIC_DISPATCH(multiply_by_transpose)(matrix); }

}  // namespace fb
#endif
