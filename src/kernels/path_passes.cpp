#include "kernels/path_passes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/path_passes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// After highway.h, which it needs for each target.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Tag>;

HWY_INLINE Vector aim_at(const PathPairs& pairs, std::size_t i) {
  return pairs.aims == nullptr ? hn::Zero(Tag()) : hn::Load(Tag(), pairs.aims + i);
}

HWY_INLINE Vector weight_change(const PathPairs& pairs, std::size_t i, Vector slack_change) {
  return hn::Sub(hn::Sub(aim_at(pairs, i), hn::Set(Tag(), 1)), slack_change);
}

HWY_INLINE Vector moved(Vector value, double length, Vector change) {
  return hn::Mul(value, hn::MulAdd(hn::Set(Tag(), length), change, hn::Set(Tag(), 1)));
}

DirectionSums measure_direction(PathPairs pairs) {
  const Tag d;
  Vector weight_fall = hn::Zero(d);
  Vector slack_fall = weight_fall;
  Vector primal = weight_fall;
  Vector dual = weight_fall;
  Vector both = weight_fall;
  for (std::size_t i = 0; i < pairs.count; i += hn::Lanes(d)) {
    const Vector x = hn::Load(d, pairs.weights + i);
    const Vector s = hn::Load(d, pairs.slacks + i);
    const auto live = hn::Gt(x, hn::Zero(d));
    const Vector ds = hn::IfThenElseZero(live, hn::Div(hn::Load(d, pairs.slack_changes + i), s));
    const Vector dx = hn::IfThenElseZero(live, weight_change(pairs, i, ds));
    hn::Store(ds, d, pairs.slack_changes + i);
    weight_fall = hn::Min(weight_fall, dx);
    slack_fall = hn::Min(slack_fall, ds);
    const Vector product = hn::Mul(x, s);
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
  const Tag d;
  for (std::size_t i = 0; i < pairs.count; i += hn::Lanes(d)) {
    const Vector x = hn::Load(d, pairs.weights + i);
    const Vector product = hn::Mul(x, hn::Load(d, pairs.slacks + i));
    const Vector ds = hn::Load(d, pairs.slack_changes + i);
    const Vector dx = weight_change(pairs, i, ds);
    Vector aim;
    if constexpr (kOutliers) {
      const Vector reached = moved(moved(product, step.primal, dx), step.dual, ds);
      const Vector high = hn::Set(d, target * kSpread);
      const Vector wanted = hn::Min(hn::Max(reached, hn::Set(d, target / kSpread)), high);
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
  const Tag d;
  Vector sum = hn::Zero(d);
  for (std::size_t i = 0; i < pairs.count; i += hn::Lanes(d)) {
    const Vector ds = hn::Load(d, pairs.slack_changes + i);
    const Vector x = moved(hn::Load(d, pairs.weights + i), step.primal, weight_change(pairs, i, ds));
    const Vector s = moved(hn::Load(d, pairs.slacks + i), step.dual, ds);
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
  const Tag d;
  Vector sum = hn::Zero(d);
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const Vector power = hn::MulAdd(hn::Set(d, step), hn::Load(d, changes + i), hn::Load(d, logarithms + i));
    const Vector least = hn::Set(d, -kFarthest);
    const Vector weight =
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
