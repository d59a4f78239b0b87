#include "release/sums.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

namespace fb {
namespace {

using Entry = LabelledTable::Entry;

// A near miss is evidence only in a figure that is this many times as large.
constexpr double kLeastToMiss = 100;

const LabelledTable::Label& label_of(const LabelledTable& table, const Entry& entry, std::size_t axis) {
  return table.axes[axis].labels[entry.labels[axis]];
}

bool narrower(const CellSum& a, const CellSum& b) {
  if (a.cells == 0 || b.cells == 0) return a.cells > 0;
  if ((a.open == 0) != (b.open == 0)) return a.open == 0;
  return a.open > 0 || a.most - a.least == b.most - b.least ? a.least > b.least
                                                            : a.most - a.least < b.most - b.least;
}

// By label of the axis `kept`, or one for the whole table. The finest cells add up to it, and so do the
// totals over any set of axes; the narrowest of these sums is taken.
std::vector<CellSum> add_up(const LabelledTable& table, std::optional<std::size_t> kept) {
  const std::size_t size = kept ? table.axes[*kept].labels.size() : 1;
  std::map<std::vector<bool>, std::vector<CellSum>> by_totalled;
  std::vector<bool> totalled(table.axes.size());
  for (const Entry& entry : table.entries) {
    bool counted = entry.count.has_value();
    for (std::size_t axis = 0; axis < totalled.size(); ++axis) {
      totalled[axis] = axis != kept && label_of(table, entry, axis).total;
      counted = counted && (axis == kept || totalled[axis] || label_of(table, entry, axis).finest);
    }
    if (!counted) continue;
    by_totalled.try_emplace(totalled, size).first->second[kept ? entry.labels[*kept] : 0] +=
        CellSum::of(*entry.count);
  }
  std::vector<CellSum> best(size);
  for (const auto& [axes, tallies] : by_totalled)
    std::ranges::transform(best, tallies, best.begin(),
                           [](CellSum a, CellSum b) { return narrower(b, a) ? b : a; });
  return best;
}

}  // namespace

CellSum CellSum::of(const Range& count) {
  const double least = count.lower ? count.lower->to_double() : 0;
  return {least, count.upper ? count.upper->to_double() : least, 1, count.upper ? 0U : 1U};
}

CellSum& CellSum::operator+=(const CellSum& other) {
  least += other.least;
  most += other.most;
  cells += other.cells;
  open += other.open;
  return *this;
}

CellSum grand_total(const LabelledTable& table) { return add_up(table, std::nullopt)[0]; }
std::vector<CellSum> margins(const LabelledTable& table, std::size_t axis) { return add_up(table, axis); }

LineSums& operator+=(LineSums& sum, const LineSums& part) {
  for (std::size_t line = 0; line < sum.size(); ++line) sum[line] += part[line];
  return sum;
}

Lines::Lines(const LabelledTable& table, std::size_t axis, std::optional<std::size_t> summed)
    : by_label_(table.axes[axis].labels.size()) {
  constexpr std::size_t kMostLines = 32;
  std::map<std::vector<std::uint32_t>, std::size_t> lines;
  std::vector<std::uint32_t> others;
  std::int64_t unit = 0;
  for (const Entry& entry : table.entries) {
    if (!entry.count || (summed && !label_of(table, entry, *summed).finest)) continue;
    others = entry.labels;
    others[axis] = others[summed.value_or(axis)] = 0;
    if (lines.size() == kMostLines && !lines.contains(others)) continue;
    const auto [line, added] = lines.try_emplace(others, lines.size());
    if (added) {
      totals_.push_back(false);
      for (std::size_t other = 0; other < others.size(); ++other) {
        if (other != axis && !label_of(table, entry, other).finest) totals_.back() = true;
      }
    }
    LineSums& own = by_label_[entry.labels[axis]];
    own.resize(std::max(own.size(), line->second + 1));
    own[line->second] += CellSum::of(*entry.count);
    if (entry.shown) unit = std::gcd(unit, *entry.shown);
  }
  unit_ = static_cast<double>(std::max<std::int64_t>(unit, 1));
  const std::vector<LabelledTable::Label>& labels = table.axes[axis].labels;
  for (LineSums& own : by_label_) own.resize(lines.size());
  // Parts mostly follow their heading, so inner headings are filled in first.
  for (std::size_t label = labels.size(); label-- > 0;) {
    if (std::ranges::all_of(by_label_[label], [](const CellSum& tally) { return tally.cells == 0; }))
      by_label_[label] = sum(labels[label].parts);
  }
}

LineSums Lines::sum(std::span<const std::uint32_t> labels) const {
  LineSums total = zero();
  for (const std::uint32_t label : labels) total += by_label_[label];
  return total;
}

// Figures that were rounded on their own, as weighted ones are, miss their sum by up to half a unit each.
double Lines::tolerance(const CellSum& sum, const CellSum& whole) const {
  constexpr double kLargestShare = 0.05;
  return std::min(unit_ * std::floor((sum.cells + whole.cells) / 2.0), kLargestShare * whole.most);
}

bool Lines::exceeds(const LineSums& sum, const LineSums& whole) const {
  return !std::ranges::equal(sum, whole, [&](const CellSum& a, const CellSum& b) {
    return b.cells == 0 || b.open > 0 || a.least <= b.most + tolerance(a, b);
  });
}

double Lines::match(const LineSums& sum, const LineSums& whole) const {
  constexpr std::uint32_t kMostOpen = 3;
  // The lines of totals repeat what the others say.
  std::array<double, 2> odds{1, 1};
  // Among many lines with hidden cells some will leave them small, so these count on average.
  double open_odds = 0;
  double open_lines = 0;
  for (const auto& [a, b, total] : std::views::zip(sum, whole, totals_)) {
    if (b.cells == 0) continue;
    const double over = a.least - b.most;
    const double under = b.least - a.most;
    const double gap = std::max({b.open > 0 ? 0 : over, a.open > 0 ? 0 : under, 0.0});
    if (gap > tolerance(a, b)) return 0;
    const std::uint32_t open = a.open + b.open;
    const double room = kUsualHidden * open;
    open_lines += open > 0 ? 1 : 0;
    if ((open > 0 && std::max(over, under) >= room) || open > kMostOpen || b.least < kLeastToMiss * gap)
      continue;
    const double own = b.least / (std::max(unit_, 1 + a.most - a.least + b.most - b.least) + 2 * gap + room);
    if (open > 0) open_odds += own;
    if (open == 0) odds.at(total ? 1 : 0) *= std::max(1.0, own);
  }
  return std::max(odds[0], odds[1]) * std::max(1.0, open_odds / std::max(1.0, open_lines));
}

bool adds_up_to_total(const LabelledTable::Axis& axis, const Lines& lines) {
  const auto total = std::ranges::find_if(axis.labels, &LabelledTable::Label::total);
  if (total == axis.labels.end()) return false;
  const LineSums& whole = lines[static_cast<std::size_t>(total - axis.labels.begin())];
  return std::ranges::any_of(whole,
                             [](const CellSum& tally) { return tally.open == 0 && tally.least > 0; }) &&
         !lines.exceeds(lines.sum(axis.finest()), whole);
}

std::optional<double> nesting_odds(const LabelledTable& table) {
  std::optional<double> odds;
  for (std::size_t axis = 0; axis < table.axes.size(); ++axis) {
    const Lines lines(table, axis);
    for (std::size_t label = 0; label < table.axes[axis].labels.size(); ++label) {
      const LabelledTable::Label& whole = table.axes[axis].labels[label];
      if (whole.parts.empty() || whole.total) continue;
      const LineSums parts = lines.sum(whole.parts);
      const double own =
          whole.partly ? (lines.exceeds(parts, lines[label]) ? 0 : 2) : lines.match(parts, lines[label]);
      odds = std::min(1e9, odds.value_or(1) * own);
    }
  }
  return odds;
}

bool hides_counts(const LineSums& profile) {
  return std::ranges::any_of(profile, [](const CellSum& tally) { return tally.cells > 0 && !tally.exact(); });
}

}  // namespace fb
