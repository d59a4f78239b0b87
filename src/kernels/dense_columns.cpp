#include "kernels/dense_columns.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/dense_columns.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, kColumnPadding>;

void subtract_outer_product(DenseColumns columns, const double* HWY_RESTRICT vector, const double* factors,
                            double* norms) {
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t j = 0; j < columns.count; ++j) {
    if (factors[j] == 0) continue;
    double* HWY_RESTRICT column = columns.data + j * columns.height;
    const auto factor = hn::Set(d, factors[j]);
    const auto update = [&](std::size_t i, auto squares) HWY_ATTR {
      const auto entry = hn::NegMulAdd(factor, hn::Load(d, vector + i), hn::Load(d, column + i));
      hn::Store(entry, d, column + i);
      return hn::MulAdd(entry, entry, squares);
    };
    auto even = hn::Zero(d);
    auto odd = hn::Zero(d);
    std::size_t i = 0;
    for (; i + lanes < columns.height; i += 2 * lanes) {
      even = update(i, even);
      odd = update(i + lanes, odd);
    }
    if (i < columns.height) even = update(i, even);
    norms[j] = hn::ReduceSum(d, hn::Add(even, odd));
  }
}

// A band of rows at a time, so that its sums stay in registers.
template <bool kSquared, std::size_t kVectors>
std::size_t accumulate_bands(DenseColumns columns, const double* weights, double* sum, std::size_t first) {
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  for (; first + kVectors * lanes <= columns.height; first += kVectors * lanes) {
    auto a = hn::Zero(d);
    auto b = a;
    auto c = a;
    auto e = a;
    for (std::size_t j = 0; j < columns.count; ++j) {
      const double* band = columns.data + j * columns.height + first;
      const auto weight = hn::Set(d, weights[j]);
      const auto add = [&](std::size_t k, auto total) HWY_ATTR {
        const auto term = hn::Mul(hn::Load(d, band + k * lanes), weight);
        return kSquared ? hn::MulAdd(term, term, total) : hn::Add(term, total);
      };
      a = add(0, a);
      if constexpr (kVectors > 1) b = add(1, b);
      if constexpr (kVectors > 2) c = add(2, c), e = add(3, e);
    }
    const auto store = [&](std::size_t k, auto total) HWY_ATTR {
      hn::Store(hn::Add(total, hn::Load(d, sum + first + k * lanes)), d, sum + first + k * lanes);
    };
    store(0, a);
    if constexpr (kVectors > 1) store(1, b);
    if constexpr (kVectors > 2) store(2, c), store(3, e);
  }
  return first;
}

template <bool kSquared>
void accumulate(DenseColumns columns, const double* weights, double* sum) {
  std::size_t done = accumulate_bands<kSquared, 4>(columns, weights, sum, 0);
  done = accumulate_bands<kSquared, 2>(columns, weights, sum, done);
  accumulate_bands<kSquared, 1>(columns, weights, sum, done);
}

void add_weighted_columns(DenseColumns columns, const double* weights, double* sum) {
  accumulate<false>(columns, weights, sum);
}

void add_squared_columns(DenseColumns columns, const double* weights, double* sum) {
  accumulate<true>(columns, weights, sum);
}

void dot_columns(DenseColumns columns, const double* vector, double* products) {
  const Tag d;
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
