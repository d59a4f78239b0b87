// Included by every_target.cpp, once for each SIMD target.
#include <limits>

#include <hwy/highway.h>

#include "kernels/pivot_choice.h"

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using PivotTag = hn::ScalableTag<double>;
using Lanes = hn::Vec<PivotTag>;

// Calls visit(first, load), where load(array) gives the array's lanes from `first` on, and 0 past its end.
template <class Visit>
HWY_INLINE void for_each_block(std::size_t count, Visit visit) {
  const PivotTag d;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
    visit(i, [&](const double* array) HWY_ATTR { return hn::LoadU(d, array + i); });
  }
  if (i < count) visit(i, [&](const double* array) HWY_ATTR { return hn::LoadN(d, array + i, count - i); });
}

// The first place of the largest score above 0, or -1.
template <class Score>
HWY_INLINE std::ptrdiff_t best_place(std::size_t count, Score score) {
  const PivotTag d;
  Lanes best = hn::Zero(d);
  Lanes places = hn::Zero(d);
  for_each_block(count, [&](std::size_t first, auto load) HWY_ATTR {
    const Lanes scores = score(load);
    const auto better = hn::Gt(scores, best);
    best = hn::IfThenElse(better, scores, best);
    places = hn::IfThenElse(better, hn::Iota(d, static_cast<double>(first)), places);
  });
  const double largest = hn::ReduceMax(d, best);
  if (!(largest > 0)) return -1;
  return static_cast<std::ptrdiff_t>(
      hn::ReduceMin(d, hn::IfThenElse(hn::Eq(best, hn::Set(d, largest)), places, hn::Inf(d))));
}

std::ptrdiff_t steepest_violation(LimitedValues limited, const double* weights, double tolerance) {
  const PivotTag d;
  return best_place(limited.count, [&](auto load) HWY_ATTR {
    const Lanes values = load(limited.values);
    const Lanes distance =
        hn::Max(hn::Sub(load(limited.lower), values), hn::Sub(values, load(limited.upper)));
    const Lanes counted = hn::IfThenElseZero(hn::Gt(distance, hn::Set(d, tolerance)), distance);
    return weights == nullptr ? counted
                              : hn::Div(hn::Mul(counted, counted), hn::Add(load(weights), hn::Set(d, 1)));
  });
}

std::ptrdiff_t first_to_block(LimitedValues limited, const double* rates, double sign, double least_rate,
                              double slack) {
  const PivotTag d;
  const auto room_of = [&](auto load) HWY_ATTR {
    const Lanes values = load(limited.values);
    const auto rises = hn::Gt(hn::Mul(load(rates), hn::Set(d, sign)), hn::Zero(d));
    return hn::IfThenElse(rises, hn::Sub(load(limited.upper), values), hn::Sub(values, load(limited.lower)));
  };
  Lanes shortest = hn::Inf(d);
  for_each_block(limited.count, [&](std::size_t, auto load) HWY_ATTR {
    const Lanes rate = hn::Abs(load(rates));
    const Lanes length = hn::Div(hn::Add(hn::Max(room_of(load), hn::Zero(d)), hn::Set(d, slack)), rate);
    shortest = hn::IfThenElse(hn::Gt(rate, hn::Set(d, least_rate)), hn::Min(shortest, length), shortest);
  });
  const double longest = hn::ReduceMin(d, shortest);
  if (longest == std::numeric_limits<double>::infinity()) return -1;
  return best_place(limited.count, [&](auto load) HWY_ATTR {
    const Lanes rate = hn::Abs(load(rates));
    const auto blocks = hn::Le(room_of(load), hn::Mul(rate, hn::Set(d, longest * (1 + 1e-14))));
    return hn::IfThenElseZero(hn::And(blocks, hn::Gt(rate, hn::Set(d, least_rate))), rate);
  });
}

}  // namespace
}  // namespace fb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fb {
namespace {

std::optional<std::size_t> place_or_nothing(std::ptrdiff_t place) {
  return place < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(place));
}

}  // namespace

HWY_EXPORT(steepest_violation);
HWY_EXPORT(first_to_block);

std::optional<std::size_t> steepest_violation(LimitedValues limited, const double* weights,
                                              double tolerance) {
  return place_or_nothing(HWY_DYNAMIC_DISPATCH(steepest_violation)(limited, weights, tolerance));
}

std::optional<std::size_t> first_to_block(LimitedValues limited, const double* rates, double sign,
                                          double least_rate, double slack) {
  return place_or_nothing(HWY_DYNAMIC_DISPATCH(first_to_block)(limited, rates, sign, least_rate, slack));
}

}  // namespace fb
#endif
