#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "model/cells.h"
#include "model/facts.h"

namespace fb {

// A range on a linear form of supports: what every kind of fact comes down to.
struct Constraint {
  LinearForm form;
  Range range;
  // Null for "all rows make up 100%".
  const Fact* fact = nullptr;
  // Set if the form is the fact's quantity less this share of its condition, or of all rows.
  std::optional<Rational> rate{};

  // No row at all may meet any of its formulae.
  [[nodiscard]] bool forbids() const;
};

// How facts are to be read.
struct Setting {
  const Schema* schema = nullptr;
  Unit unit = Unit::count;
  bool whole_rows = false;
};

using FactList = std::vector<const Fact*>;

FactList list_of(const std::vector<Fact>& facts);

// Constraints on a data set. Copies and parts share the constraints, and the facts must outlive them.
class Problem {
 public:
  // In whole rows, each range is rounded inward to values that its form can take.
  Problem(const Setting& setting, const FactList& facts);

  [[nodiscard]] const Setting& setting() const { return setting_; }
  [[nodiscard]] const Schema& schema() const { return *setting_.schema; }
  [[nodiscard]] const std::vector<const Constraint*>& constraints() const { return constraints_; }
  // The constraint on [true] with the lowest upper end; null if the number of rows has no limit.
  [[nodiscard]] const Constraint* total() const { return total_; }
  [[nodiscard]] bool has_exact_total() const { return total_ != nullptr && total_->range.exact(); }

  // The population must have every attribute that the constraints mention.
  [[nodiscard]] bool admits(const Population& population) const;

  // Only these of its constraints, which must include total().
  [[nodiscard]] Problem part(std::vector<const Constraint*> constraints) const;
  // The formula of each term of each constraint in turn, followed by `more`.
  [[nodiscard]] std::vector<const Formula*> formulae(std::span<const Formula> more = {}) const;

 private:
  Setting setting_;
  std::shared_ptr<const std::vector<Constraint>> storage_;
  std::vector<const Constraint*> constraints_;
  const Constraint* total_ = nullptr;
};

}  // namespace fb
