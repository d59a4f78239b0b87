#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.h"
#include "model/source.h"

namespace fb {

// What is known of a group's count.
struct Extent {
  // Proved for every data set that fits.
  Integer lower{};
  std::optional<Integer> upper{};
  // Some data set that fits has at most `least`, and some has at least `most`.
  std::optional<Integer> least{};
  std::optional<Integer> most{};
  // Data sets that fit make it as large as one likes.
  bool endless = false;

  // Keeps the better of each.
  void improve(const Extent& other);
  [[nodiscard]] bool tight() const { return least == lower && (upper ? most == upper : endless); }
};

// Told what is known so far of the group with this number. True if no more is wanted.
using Enough = std::function<bool(std::size_t, const Extent&)>;

// Bounds groups in whole rows, and keeps what it learns for the next ones.
class Prover {
 public:
  Prover() = default;
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;
  virtual ~Prover() = default;

  // Works on each until it is tight, `enough` or the budget is spent. Throws Inconsistent.
  virtual std::vector<Extent> bound(std::span<const Formula> groups, const Enough& enough,
                                    Budget& budget) = 0;
  // From now on, a group of a large summary is bounded by the deduction rules on its own items alone.
  virtual void spare_effort() {}
};

// The source must outlive it. Throws Inconsistent.
std::unique_ptr<Prover> make_prover(const Source& source, Budget& budget);

}  // namespace fb
