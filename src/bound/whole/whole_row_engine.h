#pragma once

#include <functional>
#include <memory>

#include "bound/engine.h"

namespace fb {

// An engine that is made when it is first wanted. It may turn out to be null.
class LazyEngine {
 public:
  using Make = std::function<std::unique_ptr<Engine>(Budget&)>;

  explicit LazyEngine(std::unique_ptr<Engine> made) : engine_(std::move(made)) {}
  explicit LazyEngine(Make make) : make_(std::move(make)) {}

  Engine* get(Budget& budget);
  [[nodiscard]] const Engine* made() const { return engine_.get(); }

 private:
  Make make_;
  std::unique_ptr<Engine> engine_;
};

struct WholeRowParts {
  // It gives only a fractional bound, and a guide or a proposal for whole rows.
  LazyEngine relaxed;
  LazyEngine branching;
  // If above 0, branching goes first, for this much work. The engine that goes first must not be null.
  std::int64_t head_start = 0;
  // Changing rows one by one gets nowhere when there are few cells for each constraint.
  bool repairs = true;
};

// Rounds the fractional bound, and seeks whole rows that meet it: by matching the guide's tables, by
// repairing rows, and by branching.
std::unique_ptr<Engine> make_whole_row_engine(const Problem& problem, const Targets& targets,
                                              WholeRowParts parts);

}  // namespace fb
