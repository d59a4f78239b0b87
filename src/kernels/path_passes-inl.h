// Included by every_target.cpp, once for each SIMD target.
#include <hwy/highway.h>
// After highway.h, which it needs for each target.
#include <hwy/contrib/math/math-inl.h>

#include "kernels/path_passes.h"

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using PathTag = hn::CappedTag<double, 8>;
using PathVector = hn::Vec<PathTag>;

HWY_INLINE PathVector aim_at(const PathPairs& pairs, std::size_t i) {
  return pairs.aims == nullptr ? hn::Zero(PathTag()) : hn::Load(PathTag(), pairs.aims + i);
}

HWY_INLINE PathVector weight_change(const PathPairs& pairs, std::size_t i, PathVector slack_change) {
  return hn::Sub(hn::Sub(aim_at(pairs, i), hn::Set(PathTag(), 1)), slack_change);
}

HWY_INLINE PathVector moved(PathVector value, double length, PathVector change) {
  return hn::Mul(value, hn::MulAdd(hn::Set(PathTag(), length), change, hn::Set(PathTag(), 1)));
}

DirectionSums measure_direction(PathPairs pairs) {
  const PathTag d;
  PathVector weight_fall = hn::Zero(d);
  PathVector slack_fall = weight_fall;
  PathVector primal = weight_fall;
  PathVector dual = weight_fall;
  PathVector both = weight_fall;
  for (std::size_t i = 0; i < pairs.count; i += hn::Lanes(d)) {
    const PathVector x = hn::Load(d, pairs.weights + i);
    const PathVector s = hn::Load(d, pairs.slacks + i);
    const auto live = hn::Gt(x, hn::Zero(d));
    const PathVector ds = hn::IfThenElseZero(live, hn::Div(hn::Load(d, pairs.slack_changes + i), s));
    const PathVector dx = hn::IfThenElseZero(live, weight_change(pairs, i, ds));
    hn::Store(ds, d, pairs.slack_changes + i);
    weight_fall = hn::Min(weight_fall, dx);
    slack_fall = hn::Min(slack_fall, ds);
    const PathVector product = hn::Mul(x, s);
    primal = hn::MulAdd(product, dx, primal);
    dual = hn::MulAdd(product, ds, dual);
    both = hn::MulAdd(hn::Mul(product, dx), ds, both);
  }
  return {hn::ReduceMin(d, weight_fall), hn::ReduceMin(d, slack_fall), hn::ReduceSum(d, primal),
          hn::ReduceSum(d, dual), hn::ReduceSum(d, both)};
}

template <bool kOutliers>
HWY_INLINE void set_aims(PathPairs pairs, double target, StepLengths step, double* aims,
                         double* aimed_weights) {
  constexpr double kSpread = 10;
  const PathTag d;
  for (std::size_t i = 0; i < pairs.count; i += hn::Lanes(d)) {
    const PathVector x = hn::Load(d, pairs.weights + i);
    const PathVector product = hn::Mul(x, hn::Load(d, pairs.slacks + i));
    const PathVector ds = hn::Load(d, pairs.slack_changes + i);
    const PathVector dx = weight_change(pairs, i, ds);
    PathVector aim;
    if constexpr (kOutliers) {
      const PathVector reached = moved(moved(product, step.primal, dx), step.dual, ds);
      const PathVector high = hn::Set(d, target * kSpread);
      const PathVector wanted = hn::Min(hn::Max(reached, hn::Set(d, target / kSpread)), high);
      aim = hn::Add(aim_at(pairs, i), hn::Div(hn::Max(hn::Sub(wanted, reached), hn::Neg(high)), product));
    } else {
      aim = hn::NegMulAdd(hn::Mul(dx, hn::Set(d, step.primal)), ds, hn::Div(hn::Set(d, target), product));
    }
    aim = hn::IfThenElseZero(hn::Gt(x, hn::Zero(d)), aim);
    hn::Store(aim, d, aims + i);
    hn::Store(hn::Mul(aim, x), d, aimed_weights + i);
  }
}

void aim_at_centre(PathPairs pairs, double target, double share, double* aims, double* aimed_weights) {
  set_aims<false>(pairs, target, {share, 0}, aims, aimed_weights);
}

void aim_at_outliers(PathPairs pairs, double target, StepLengths step, double* aims, double* aimed_weights) {
  set_aims<true>(pairs, target, step, aims, aimed_weights);
}

double take_step(PathPairs pairs, StepLengths step, double* ratios) {
  const PathTag d;
  PathVector sum = hn::Zero(d);
  for (std::size_t i = 0; i < pairs.count; i += hn::Lanes(d)) {
    const PathVector ds = hn::Load(d, pairs.slack_changes + i);
    const PathVector x = moved(hn::Load(d, pairs.weights + i), step.primal, weight_change(pairs, i, ds));
    const PathVector s = moved(hn::Load(d, pairs.slacks + i), step.dual, ds);
    hn::Store(x, d, pairs.weights + i);
    hn::Store(s, d, pairs.slacks + i);
    hn::Store(hn::Div(x, s), d, ratios + i);
    sum = hn::MulAdd(x, s, sum);
  }
  return hn::ReduceSum(d, sum);
}

double exponentiate(const double* logarithms, const double* changes, double step, double* weights,
                    std::size_t count) {
  constexpr double kFarthest = 200;
  const PathTag d;
  PathVector sum = hn::Zero(d);
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const PathVector power =
        hn::MulAdd(hn::Set(d, step), hn::Load(d, changes + i), hn::Load(d, logarithms + i));
    const PathVector least = hn::Set(d, -kFarthest);
    const PathVector weight =
        hn::IfThenElseZero(hn::Gt(power, least), hn::Exp(d, hn::Clamp(power, least, hn::Neg(least))));
    hn::Store(weight, d, weights + i);
    sum = hn::Add(sum, weight);
  }
  return hn::ReduceSum(d, sum);
}

}  // namespace
}  // namespace fb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fb {

HWY_EXPORT(measure_direction);
HWY_EXPORT(aim_at_centre);
HWY_EXPORT(aim_at_outliers);
HWY_EXPORT(take_step);
HWY_EXPORT(exponentiate);

DirectionSums measure_direction(PathPairs pairs) { return HWY_DYNAMIC_DISPATCH(measure_direction)(pairs); }

void aim_at_centre(PathPairs pairs, double target, double share, double* aims, double* aimed_weights) {
  HWY_DYNAMIC_DISPATCH(aim_at_centre)(pairs, target, share, aims, aimed_weights);
}

void aim_at_outliers(PathPairs pairs, double target, StepLengths step, double* aims, double* aimed_weights) {
  HWY_DYNAMIC_DISPATCH(aim_at_outliers)(pairs, target, step, aims, aimed_weights);
}

double take_step(PathPairs pairs, StepLengths step, double* ratios) {
  return HWY_DYNAMIC_DISPATCH(take_step)(pairs, step, ratios);
}

double exponentiate(const double* logarithms, const double* changes, double step, double* weights,
                    std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(exponentiate)(logarithms, changes, step, weights, count);
}

}  // namespace fb
#endif
