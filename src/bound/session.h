#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bound/choose_engine.h"

namespace fb {

struct End {
  // Nothing if no bound is proved.
  std::optional<Rational> bound{};
  // The value of a data set that fits.
  std::optional<Rational> reached{};
  bool tight = false;
  // Data sets come as close to the bound as one likes, as they grow.
  bool only_approached = false;
  // The budget ran out, and not just the part of it for whole rows.
  bool cut_short = false;
  std::optional<Population> witness{};
  // For an upper end it bounds minus the quantity; for a rate F given G with the bound r, [F & G] - r[G].
  Argument argument{};
};

enum class RateCondition : std::uint8_t { never_empty, may_be_empty, always_empty };

struct Interval {
  End lower{};
  End upper{};
  // Set if no data set fits, and then nothing else is.
  std::optional<Argument> contradiction{};
  RateCondition condition = RateCondition::never_empty;
};

enum class Ends : std::uint8_t { lower, upper, both };

// Some quantities to be bounded over one problem, sharing an engine. The problem must outlive it.
class Session {
 public:
  Session(Problem problem, std::span<const Quantity* const> quantities, const EngineOptions& options,
          Budget& budget);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Of the quantity with this number. It is sound wherever the budget runs out.
  Interval interval(std::size_t quantity, const Demand& demand, Budget& budget, Ends ends = Ends::both);
  // Looks for any data set that fits.
  Minimum satisfy(const Demand& demand, Budget& budget) { return minimise({}, demand, budget); }

  Minimum minimise(const Objective& objective, const Demand& demand, Budget& budget);
  [[nodiscard]] const Targets& targets() const { return targets_; }

 private:
  // A rate has two terms: [F & G], then [G].
  struct Asked {
    Objective objective;
    bool rate = false;
  };

  // What is quick to prove: the relaxation's bound, or what holds of any data set.
  Minimum first_bound(const Objective& objective, const Demand& demand, Budget& budget);
  Minimum improve(Minimum first, const Objective& objective, Demand demand, Budget& budget);

  Problem problem_;
  Targets targets_;
  std::vector<Asked> asked_;
  std::unique_ptr<Engine> engine_;
  // Only beside an engine that is slow, or missing.
  std::unique_ptr<Engine> relaxation_;
};

// The same demand, with a progress line that shows an end's bound and reached value closing in.
Demand reporting(Demand demand, bool upper, const Run& run);

}  // namespace fb
