#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/run.h"

namespace fb {

// A limit on a search. It counts work, not time, so that runs repeat; a unit is about a nanosecond.
// One thread uses it. A search polls spent() and ends with the best that it has.
class Budget {
 public:
  static constexpr std::int64_t kMillisecond = 1'000'000;
  static constexpr std::int64_t kSecond = 1000 * kMillisecond;
  static constexpr std::int64_t kUnlimited = INT64_MAX / 2;

  Budget(const Run& run, std::int64_t units) : run_(&run), left_(units), deadline_(run.time_limit()) {}
  // At most `units` of what `whole` has left. What is charged here is charged there too.
  Budget(Budget& whole, std::int64_t units)
      : run_(whole.run_), whole_(&whole), left_(std::min(units, whole.left_)), deadline_(whole.deadline_) {}

  // That much of the work that is left and, under a time limit, of the time.
  [[nodiscard]] Budget share(double fraction) {
    Budget part(*this, static_cast<std::int64_t>(static_cast<double>(left_) * fraction));
    part.share_time(fraction);
    return part;
  }
  void share_time(double fraction) {
    if (deadline_) *deadline_ -= std::max(0.0, *deadline_ - run_->elapsed()) * (1 - std::min(fraction, 1.0));
  }

  template <class Number>
  void charge(Number units) {
    for (Budget* part = this; part != nullptr; part = part->whole_)
      part->left_ -= static_cast<std::int64_t>(units);
  }
  [[nodiscard]] std::int64_t left() const { return left_; }
  [[nodiscard]] bool spent() const {
    return left_ <= 0 || run_->interrupted() || (deadline_ && run_->elapsed() >= *deadline_);
  }
  [[nodiscard]] const Run& run() const { return *run_; }

 private:
  const Run* run_;
  Budget* whole_ = nullptr;
  std::int64_t left_;
  std::optional<double> deadline_;
};

}  // namespace fb
