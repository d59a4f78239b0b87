// Included by every_target.cpp, once for each SIMD target.
#include <array>

#include <hwy/highway.h>

#include "kernels/dense_columns.h"

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using ColumnTag = hn::CappedTag<double, kColumnPadding>;

template <bool kNorms>
void subtract_from_columns(DenseColumns columns, const double* HWY_RESTRICT vector, const double* factors,
                           double* norms) {
  const ColumnTag d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t j = 0; j < columns.count; ++j) {
    if (factors[j] == 0) continue;
    double* HWY_RESTRICT column = columns.data + j * columns.height;
    const auto factor = hn::Set(d, factors[j]);
    const auto update = [&](std::size_t i, auto squares) HWY_ATTR {
      const auto entry = hn::NegMulAdd(factor, hn::Load(d, vector + i), hn::Load(d, column + i));
      hn::Store(entry, d, column + i);
      return kNorms ? hn::MulAdd(entry, entry, squares) : squares;
    };
    auto even = hn::Zero(d);
    auto odd = hn::Zero(d);
    std::size_t i = 0;
    for (; i + lanes < columns.height; i += 2 * lanes) {
      even = update(i, even);
      odd = update(i + lanes, odd);
    }
    if (i < columns.height) even = update(i, even);
    if constexpr (kNorms) norms[j] = hn::ReduceSum(d, hn::Add(even, odd));
  }
}

void subtract_outer_product(DenseColumns columns, const double* vector, const double* factors,
                            double* norms) {
  (norms != nullptr ? subtract_from_columns<true> : subtract_from_columns<false>)(columns, vector, factors,
                                                                                  norms);
}

// Four columns at a time, so that the sums are read and written less often. Most weights tend to be 0.
template <bool kSquared>
void accumulate(DenseColumns columns, const double* weights, double* HWY_RESTRICT sum) {
  const ColumnTag d;
  const auto add = [&](auto... chosen) HWY_ATTR {
    const double* HWY_RESTRICT data = columns.data;
    const double* HWY_RESTRICT factors = weights;
    for (std::size_t i = 0; i < columns.height; i += hn::Lanes(d)) {
      auto total = hn::Load(d, sum + i);
      const auto take = [&](std::size_t j) HWY_ATTR {
        const auto entry = hn::Load(d, data + j * columns.height + i);
        total = hn::MulAdd(entry, kSquared ? entry : hn::Set(d, factors[j]), total);
      };
      (take(chosen), ...);
      hn::Store(total, d, sum + i);
    }
  };
  std::array<std::size_t, 4> waiting{};
  std::size_t count = 0;
  for (std::size_t j = 0; j < columns.count; ++j) {
    waiting[count] = j;
    count += weights[j] != 0 ? 1 : 0;
    if (count < waiting.size()) continue;
    add(waiting[0], waiting[1], waiting[2], waiting[3]);
    count = 0;
  }
  while (count > 0) add(waiting[--count]);
}

void add_weighted_columns(DenseColumns columns, const double* weights, double* sum) {
  accumulate<false>(columns, weights, sum);
}

void add_squared_columns(DenseColumns columns, const double* weights, double* sum) {
  accumulate<true>(columns, weights, sum);
}

void dot_columns(DenseColumns columns, const double* vector, double* products) {
  const ColumnTag d;
  for (std::size_t j = 0; j < columns.count; ++j) {
    const double* column = columns.data + j * columns.height;
    auto sum = hn::Zero(d);
    for (std::size_t i = 0; i < columns.height; i += hn::Lanes(d)) {
      sum = hn::MulAdd(hn::Load(d, column + i), hn::Load(d, vector + i), sum);
    }
    products[j] = hn::ReduceSum(d, sum);
  }
}

}  // namespace
}  // namespace fb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fb {

HWY_EXPORT(subtract_outer_product);
HWY_EXPORT(add_weighted_columns);
HWY_EXPORT(add_squared_columns);
HWY_EXPORT(dot_columns);

void subtract_outer_product(DenseColumns columns, const double* vector, const double* factors,
                            double* norms) {
  HWY_DYNAMIC_DISPATCH(subtract_outer_product)(columns, vector, factors, norms);
}

void add_weighted_columns(DenseColumns columns, const double* weights, double* sum) {
  HWY_DYNAMIC_DISPATCH(add_weighted_columns)(columns, weights, sum);
}

void add_squared_columns(DenseColumns columns, const double* weights, double* sum) {
  HWY_DYNAMIC_DISPATCH(add_squared_columns)(columns, weights, sum);
}

void dot_columns(DenseColumns columns, const double* vector, double* products) {
  HWY_DYNAMIC_DISPATCH(dot_columns)(columns, vector, products);
}

}  // namespace fb
#endif
