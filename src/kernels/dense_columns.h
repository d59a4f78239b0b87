#pragma once

#include <cstddef>

namespace fb {

// Columns of doubles, one after another. `height` is a multiple of kColumnPadding, and every pointer that
// these kernels take is aligned to that many doubles.
struct DenseColumns {
  double* data = nullptr;
  std::size_t height = 0;
  std::size_t count = 0;
};

inline constexpr std::size_t kColumnPadding = 8;

// For each column with a factor other than 0: column -= factor * vector, and norm = its squared length,
// unless `norms` is null.
void subtract_outer_product(DenseColumns columns, const double* vector, const double* factors, double* norms);

// sum += weight * column, over all columns.
void add_weighted_columns(DenseColumns columns, const double* weights, double* sum);

// sum += column squared, over the columns whose weight is not 0.
void add_squared_columns(DenseColumns columns, const double* weights, double* sum);

// products[j] = column j . vector
void dot_columns(DenseColumns columns, const double* vector, double* products);

}  // namespace fb
