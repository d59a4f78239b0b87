#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/moment.h"
#include "base/run.h"
#include "io/data/column_values.h"
#include "io/data/condition.h"

namespace fb {

// Applies --where. A condition is decided once for each value of its column, and sees only the rows that met
// the conditions before it.
class RowFilter {
 public:
  // Adds the columns that it needs to `selection`.
  RowFilter(Selection& selection, const ReadOptions& options);
  RowFilter(const RowFilter&) = delete;
  RowFilter& operator=(const RowFilter&) = delete;

  // Streams the selection, giving `take` the rows that pass, and enters the others in `reading`.
  void stream(const TakeBatch& take, Reading& reading, const Run& run);

  [[nodiscard]] bool reads(std::size_t slot) const {
    return std::ranges::contains(checks_, slot, &Check::slot);
  }
  [[nodiscard]] const MissingMarks& missing() const { return missing_; }

 private:
  enum class Verdict : std::uint8_t { fails, passes, unknown };

  struct Check {
    std::string text;
    Condition condition;
    std::size_t slot;
    ColumnNumbers numbers;
    // By value of the condition: the number that it is, and whether any cell was equal to it.
    std::vector<std::optional<Rational>> wanted{};
    std::vector<bool> seen{};
    // Also by value: the day or other period that it is.
    std::vector<std::optional<Moment>> periods{};
    bool in_utc = false;
    bool saw_date = false;
    // By code: its verdict, and the value of the condition that it equals, or else one past the last.
    std::vector<Verdict> verdicts{};
    std::vector<std::uint32_t> equals{};
    Reading::Tested tested{};
  };

  void apply(Check& check, Batch& batch);
  bool is_among(Check& check, Code code, std::uint64_t line) const;
  bool is_in_order(Check& check, Code code, std::uint64_t line) const;
  [[nodiscard]] std::strong_ordering order_in_time(const Check& check, std::string_view name,
                                                   const Moment& period, std::uint64_t line) const;

  Selection& selection_;
  MissingMarks missing_;
  std::vector<Check> checks_;
  std::vector<std::uint32_t> kept_;
};

}  // namespace fb
