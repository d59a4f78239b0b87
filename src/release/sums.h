// Adding up a table's figures, to see what structure they show. Doubles will do: they only decide what to
// ask, and no bound rests on them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "release/labelled_table.h"

namespace fb {

using LabelNumbers = std::vector<std::uint32_t>;

// The odds against chance at which reading stops, and at which it asks if a hidden count hangs on the answer.
inline constexpr double kTelling = 100;
inline constexpr double kSuggestive = 15;

// A hidden count is mostly below this.
inline constexpr double kUsualHidden = 10;

// A sum of some cells.
struct CellSum {
  double least = 0;
  // With each open cell at its least.
  double most = 0;
  std::uint32_t cells = 0;
  // The cells that have no upper limit.
  std::uint32_t open = 0;

  static CellSum of(const Range& count);
  CellSum& operator+=(const CellSum& other);

  [[nodiscard]] bool exact() const { return cells > 0 && open == 0 && least == most; }
  // It falls short of the count by what its open cells usually hold.
  [[nodiscard]] bool leaves_little_of(double count) const {
    return count >= least && count - most < kUsualHidden * open;
  }
  [[nodiscard]] bool allows(double count) const { return count >= least && (open > 0 || count <= most); }
};

// What the table shows of all its rows, and of those with each label of an axis.
CellSum grand_total(const LabelledTable& table);
std::vector<CellSum> margins(const LabelledTable& table, std::size_t axis);

// A tally in each of the lines that cross an axis.
using LineSums = std::vector<CellSum>;
LineSums& operator+=(LineSums& sum, const LineSums& part);

// The figures under each label of an axis, in some of the lines that cross it.
class Lines {
 public:
  // The axis `summed` is added up, and so makes no lines.
  Lines(const LabelledTable& table, std::size_t axis, std::optional<std::size_t> summed = {});

  // A heading has the sum of its parts.
  [[nodiscard]] const LineSums& operator[](std::size_t label) const { return by_label_[label]; }
  [[nodiscard]] LineSums zero() const { return LineSums(totals_.size()); }
  [[nodiscard]] LineSums sum(std::span<const std::uint32_t> labels) const;

  // In some line the sum is more than the whole, by more than rounding explains.
  [[nodiscard]] bool exceeds(const LineSums& sum, const LineSums& whole) const;
  // About the odds against the two agreeing this well by chance; 0 if they do not agree. A line with hidden
  // cells counts only if it leaves them small.
  [[nodiscard]] double match(const LineSums& sum, const LineSums& whole) const;

 private:
  [[nodiscard]] double tolerance(const CellSum& sum, const CellSum& whole) const;

  std::vector<LineSums> by_label_;
  // By line: it is a sum of other lines.
  std::vector<bool> totals_;
  // What all the figures are multiples of.
  double unit_ = 1;
};

// The axis has a total with room for every label, which shows that none is counted twice.
bool adds_up_to_total(const LabelledTable::Axis& axis, const Lines& lines);

// The odds against the labels agreeing with their nested parts by chance: 0 if one does not, and nothing if
// no label with figures has parts.
std::optional<double> nesting_odds(const LabelledTable& table);

// Some line has a cell whose count is not shown.
bool hides_counts(const LineSums& profile);

}  // namespace fb
