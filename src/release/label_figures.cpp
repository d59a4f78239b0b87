#include "release/label_figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "io/escape.h"
#include "release/stray_figures.h"
#include "release/sums.h"
#include "release/tokens.h"
#include "release/wording.h"

namespace fb {
namespace {

using Label = LabelledTable::Label;

// A number in a label that may be its total.
struct ClaimedTotal {
  std::uint32_t label;
  double count;
  bool announced;
  // It stands where only the figures could show it to be a count, as in "Treated 62".
  bool in_name;
};

class LabelFigures {
 public:
  LabelFigures(LabelledTable& table, std::size_t axis)
      : table_(table), axis_(axis), labels_(table.axes[axis].labels) {}

  void read() {
    for (std::uint32_t label = 0; label < labels_.size(); ++label) gather(label);
    question_numeric_header();
    if (claims_.empty()) return;
    sums_ = margins(table_, axis_);
    for (const bool announced : {true, false}) {
      settle(claims_ |
             std::views::filter([&](const ClaimedTotal& claim) { return claim.announced == announced; }) |
             std::ranges::to<std::vector>());
    }
  }

 private:
  [[nodiscard]] const std::string& printed(std::uint32_t label) const {
    return table_.sheet->text(labels_[label].row, labels_[label].column);
  }

  void gather(std::uint32_t label) {
    constexpr std::size_t kFewLabels = 50;
    const std::string& text = printed(label);
    const std::vector<StrayFigure> figures = figures_in_label(text);
    if (figures.size() == 1 && figures[0].count && (figures[0].announced || figures[0].bracketed)) {
      if (figures[0].announced || !table_.has_footnote(figures[0].text))
        claims_.push_back({label, *figures[0].count, figures[0].announced, false});
    } else if (!figures.empty()) {
      leave_unused(label, "");
    } else if (labels_.size() <= kFewLabels && !looks_like_figure(text)) {
      const auto numbers =
          tokens_of(text) | std::views::filter(&TextToken::is_number) | std::ranges::to<std::vector>();
      if (numbers.size() == 1 && numbers[0].value >= 20)
        claims_.push_back({label, *numbers[0].value, false, true});
    }
  }

  void settle(const std::vector<ClaimedTotal>& claims) {
    const auto fits = [&](const ClaimedTotal& claim) {
      return sums_[claim.label].cells > 0 && sums_[claim.label].allows(claim.count);
    };
    const auto confirms = [&](const ClaimedTotal& claim) {
      return fits(claim) && sums_[claim.label].exact();
    };
    // A code is far from its label's sum. A total that takes in missing answers is not.
    const auto is_near = [&](const ClaimedTotal& claim) {
      const CellSum& sum = sums_[claim.label];
      return claim.count >= sum.least && (sum.open > 0 || sum.cells == 0 || claim.count <= 2 * sum.most);
    };
    const bool all_fit = std::ranges::all_of(claims, fits);
    const bool confirmed = std::ranges::any_of(claims, confirms);
    const bool close = std::ranges::all_of(claims, [&](const ClaimedTotal& claim) {
      return confirms(claim) || sums_[claim.label].leaves_little_of(claim.count);
    });
    const bool plausible = std::ranges::all_of(claims, is_near);
    for (const ClaimedTotal& claim : claims) {
      if (confirms(claim) || table_.release->states(claim.count) ||
          (claim.in_name && !(all_fit && (confirmed || (close && claims.size() > 1)))))
        continue;
      // In a rounded table, a multiple of the base may be rounded too.
      const bool exact = table_.spec->rounding.slack.is_zero() ||
                         std::fmod(claim.count, table_.spec->rounding.base.to_double()) != 0;
      if (all_fit && exact && claim.count < 0x1p53 && (claim.announced || confirmed)) {
        table_.stated_totals.push_back({axis_, claim.label, static_cast<std::int64_t>(claim.count)});
      } else if (claim.announced || plausible ||
                 (claim.count < kUsualHidden && sums_[claim.label].open > 0 &&
                  claims.size() + 1 < labels_.size())) {
        leave_unused(claim.label,
                     fmt::format("If it is the label's total, put {} at the top of the release file",
                                 table_.fact_line(axis_, claim.label, claim.count)));
      }
    }
  }

  // Numbers across a header are years, ages or codes, which come in order. Counts do not.
  void question_numeric_header() {
    if (!table_.axes[axis_].across) return;
    std::vector<Integer> numbers;
    bool marked = false;
    for (const Label& label : labels_) {
      marked = marked || (table_.spec->markers.contains(label.text) && !looks_like_figure(label.text));
      const std::optional<Integer> number = parse_count(label.text);
      if (number && !label.text.starts_with("00") && !looks_like_period(label.text)) {
        numbers.push_back(*number);
      } else if (!label.total && !table_.spec->markers.contains(label.text)) {
        return;
      }
    }
    const bool in_order = std::ranges::is_sorted(numbers) || std::ranges::is_sorted(numbers, std::greater());
    if (numbers.empty() || (!marked && (in_order || std::ranges::max(numbers) < 10))) return;
    table_.ledger.add({.where = labels_[0].place,
                       .why = "this line was read as the header, but looks like a row of counts",
                       .name = fmt::format("line {}", (*table_.sheet)[labels_[0].row].line)});
  }

  void leave_unused(std::uint32_t label, std::string advice) {
    const Label& own = labels_[label];
    table_.ledger.add({.where = own.place,
                       .why = fmt::format("the label {} holds a figure", excerpt(printed(label))),
                       .name = cell_name(own.place),
                       .advice = std::move(advice)});
  }

  LabelledTable& table_;
  std::size_t axis_;
  const std::vector<Label>& labels_;
  std::vector<ClaimedTotal> claims_;
  std::vector<CellSum> sums_;
};

}  // namespace

void read_label_figures(LabelledTable& table) {
  for (std::size_t axis = 0; axis < table.axes.size(); ++axis) LabelFigures(table, axis).read();
}

}  // namespace fb
