// A label may be a total in any language, or only a code, so it is told by its figures. Each way in which it
// could be a sum is scored by the odds against the figures agreeing by chance, divided by the number of ways
// that were tried.
#include "release/subtotals.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/errors.h"
#include "io/escape.h"
#include "release/bands.h"
#include "release/sums.h"

namespace fb {
namespace {

using Label = LabelledTable::Label;

struct Subtotal {
  std::uint32_t whole = 0;
  LabelNumbers parts{};
  double score = 0;
};

// A code such as 000 or 99.
bool is_filler_code(std::string_view text) {
  return text.size() > 1 &&
         (text.find_first_not_of('0') == text.npos || text.find_first_not_of('9') == text.npos);
}

// As 81000 is of 81003, and C of C10.
bool is_parent_code(std::string_view whole, std::string_view part) {
  const std::string_view stem = whole.substr(0, whole.find_last_not_of('0') + 1);
  return !stem.empty() && part.starts_with(stem) && part.size() >= whole.size();
}

// Searches one list of labels that were read as having no row in common.
class SubtotalSearch {
 public:
  SubtotalSearch(const LabelledTable::Axis& axis, const Lines& lines, LabelNumbers labels,
                 const ReleaseSpec& release, const Run& run)
      : axis_(axis),
        lines_(lines),
        labels_(std::move(labels)),
        size_(static_cast<double>(labels_.size())),
        run_(run),
        overfull_(std::ranges::any_of(axis.labels, [&](const Label& label) {
          return label.total && lines.exceeds(lines.sum(labels_),
                                              lines[static_cast<std::size_t>(&label - axis.labels.data())]);
        })) {
    const auto is_band = [&](std::uint32_t label) {
      const std::optional<Band> band = parse_band(text(label));
      return band && band->first < band->last;
    };
    const std::vector<bool> bands(std::from_range, labels_ | std::views::transform(is_band));
    const bool banded = std::ranges::count(bands, true) > 1;
    for (std::size_t at = 0; at < labels_.size(); ++at) {
      if (!(banded && bands[at]) && !release.explains(axis.attribute, text(labels_[at])) &&
          axis.labels[labels_[at]].parts.empty() && lines.match(figures(at), figures(at)) > 1)
        candidates_.push_back(at);
    }
  }

  // Only one that is telling, or on which a hidden count hangs.
  Subtotal best() {
    try_all_others();
    try_runs(true);
    try_runs(false);
    try_few_others();
    return std::move(best_);
  }

 private:
  [[nodiscard]] const std::string& text(std::uint32_t label) const { return axis_.labels[label].text; }
  [[nodiscard]] const std::string& style(std::size_t at) const { return axis_.labels[labels_[at]].style; }
  [[nodiscard]] const LineSums& figures(std::size_t at) const { return lines_[labels_[at]]; }
  [[nodiscard]] bool has_figures(std::size_t at) const {
    return std::ranges::any_of(figures(at),
                               [](const CellSum& tally) { return tally.most > 0 || tally.open > 0; });
  }
  [[nodiscard]] bool bears_on_hidden(const Subtotal& found) const {
    return hides_counts(lines_.sum(found.parts)) || hides_counts(lines_[found.whole]);
  }

  void offer(Subtotal found, bool hidden) {
    if (found.score > best_.score && (hidden || found.score >= kTelling)) best_ = std::move(found);
  }

  // A total beside hidden cells: it is last, or coded as one, and leaves them no more than a usual count.
  [[nodiscard]] bool could_be_total(std::size_t at, const LineSums& others) const {
    const std::string& name = text(labels_[at]);
    if (!is_filler_code(name) && (at + 1 < labels_.size() || parse_band(name))) return false;
    return std::ranges::equal(others, figures(at), [](const CellSum& sum, const CellSum& whole) {
      return whole.cells == 0 || whole.open > 0 ||
             (sum.cells > sum.open + 1 &&
              (sum.leaves_little_of(whole.least) || (sum.open == 0 && sum.allows(whole.least))));
    });
  }

  void try_all_others() {
    const LineSums all = lines_.sum(labels_);
    for (const std::size_t at : candidates_) {
      LineSums others = all;
      for (auto&& [sum, own] : std::views::zip(others, figures(at)))
        sum = {sum.least - own.least, sum.most - own.most, sum.cells - own.cells, sum.open - own.open};
      const double odds = lines_.match(others, figures(at));
      if (odds == 0) continue;
      // That is where totals stand.
      const bool placed = at == 0 || at + 1 == labels_.size() || is_filler_code(text(labels_[at]));
      double score = placed ? odds * kTelling / 30 : odds / size_;
      if (could_be_total(at, others)) score = std::max(score, kSuggestive);
      if (score <= best_.score) continue;
      LabelNumbers parts = labels_;
      parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(at));
      offer({labels_[at], std::move(parts), score}, hides_counts(all));
    }
  }

  // The run of labels after this one, or before, that agrees best with it.
  [[nodiscard]] Subtotal best_run(std::size_t at, bool down) const {
    constexpr std::size_t kLongestRun = 2000;
    constexpr double kShortList = 40;
    const std::size_t room = std::min(kLongestRun, down ? labels_.size() - 1 - at : at);
    Subtotal found{labels_[at]};
    LineSums sum = lines_.zero();
    std::size_t length = 0;
    std::size_t figured = 0;
    bool coded = true;
    bool styled = true;
    for (std::size_t run = 1; run <= room; ++run) {
      const std::size_t part = down ? at + run : at - run;
      const bool beside = !std::ranges::equal(
          figures(part), figures(at),
          [](const CellSum& a, const CellSum& b) { return a.cells == 0 || b.cells == 0; });
      if (!beside) break;
      sum += figures(part);
      if (lines_.exceeds(sum, figures(at))) break;
      coded = coded && is_parent_code(text(labels_[at]), text(labels_[part]));
      styled = styled && style(part) != style(at) && style(part) == style(down ? at + 1 : at - 1);
      figured += has_figures(part) ? 1 : 0;
      if (figured < 2) continue;
      const double match = lines_.match(sum, figures(at));
      // A running sum is likelier to hit a figure the more steps it takes to get there.
      double odds = match / static_cast<double>(figured);
      // The labels suggest this very run.
      const std::size_t beyond = down ? part + 1 : part - 1;
      const bool suggested =
          (styled && (run == room || style(beyond) != style(part))) ||
          (coded && (run == room || !is_parent_code(text(labels_[at]), text(labels_[beyond]))));
      if (match > 1 && (suggested || overfull_))
        odds = std::max(5 * odds, kSuggestive * std::min(size_, kShortList));
      if (odds <= found.score) continue;
      found.score = odds;
      length = run;
    }
    const auto first = labels_.begin() + static_cast<std::ptrdiff_t>(down ? at + 1 : at - length);
    found.parts.assign(first, first + static_cast<std::ptrdiff_t>(length));
    return found;
  }

  // Subtotals come several at a time, so each adds to the evidence for the others.
  void try_runs(bool down) {
    std::vector<std::pair<std::size_t, Subtotal>> runs;
    for (const std::size_t at : candidates_) {
      run_.throw_if_stopped();
      if (Subtotal found = best_run(at, down); found.score >= 1)
        runs.emplace_back(down ? at : labels_.size() - 1 - at, std::move(found));
    }
    if (runs.empty()) return;
    if (!down) std::ranges::reverse(runs);
    // A run that may stand anywhere is one of many. Runs that follow each other from one end are not.
    double anywhere = 1;
    double in_turn = 1;
    std::size_t next = 0;
    std::size_t skipped = 0;
    bool hidden = false;
    for (const auto& [at, found] : runs) {
      anywhere *= std::max(1.0, found.score / size_);
      hidden = hidden || ((at == next || found.score > size_) && bears_on_hidden(found));
      if (at < next) continue;
      in_turn *= found.score / 2;
      skipped += at - next;
      next = at + 1 + found.parts.size();
    }
    skipped += labels_.size() - next;
    Subtotal& clearest =
        std::ranges::max_element(runs, {}, [](const auto& run) { return run.second.score; })->second;
    clearest.score = std::max(anywhere, in_turn / std::pow(size_ / 2, static_cast<double>(skipped)));
    offer(std::move(clearest), hidden);
  }

  // An aggregate that is sorted in among its members, as far as the sets of them are few enough to try.
  void try_few_others() {
    constexpr double kMostSets = 200'000;
    double sets = size_ * size_;
    for (std::size_t parts = 2; parts + 2 < labels_.size(); ++parts) {
      sets *= std::max(1.0, (size_ - static_cast<double>(parts)) / static_cast<double>(parts));
      if (sets > kMostSets) return;
      for (const std::size_t at : candidates_) {
        run_.throw_if_stopped();
        if (lines_.match(figures(at), figures(at)) < kTelling * sets) continue;
        Subtotal chosen{labels_[at]};
        extend(chosen, lines_.zero(), 0, parts, sets);
      }
    }
  }

  void extend(Subtotal& chosen, const LineSums& sum, std::size_t from, std::size_t parts, double sets) {
    if (chosen.parts.size() == parts) {
      // Lines resemble each other, and among so many sets that tells.
      chosen.score = lines_.match(sum, lines_[chosen.whole]) / sets / kTelling;
      if (chosen.score > best_.score) offer(chosen, bears_on_hidden(chosen));
      return;
    }
    LineSums next;
    for (std::size_t at = from; at < labels_.size(); ++at) {
      if (labels_[at] == chosen.whole || !has_figures(at)) continue;
      next = sum;
      next += figures(at);
      if (lines_.exceeds(next, lines_[chosen.whole])) continue;
      chosen.parts.push_back(labels_[at]);
      extend(chosen, next, at + 1, parts, sets);
      chosen.parts.pop_back();
    }
  }

  const LabelledTable::Axis& axis_;
  const Lines& lines_;
  LabelNumbers labels_;
  double size_;
  const Run& run_;
  // They add up to more than their total, so some are counted twice.
  bool overfull_;
  // The places in labels_ of those that may be sums.
  std::vector<std::size_t> candidates_;
  Subtotal best_;
};

}  // namespace

std::string own_value_advice(const std::string& attribute, const std::string& label,
                             const ReleaseSpec& release) {
  return fmt::format("If it is a value of its own, put values.{} = [{}] at the top of {}",
                     toml_key(attribute), toml_string(label), release.name);
}

std::string total_advice(const LabelledTable& table, const std::string& attribute, const std::string& label,
                         std::span<const std::string> parts, const ReleaseSpec& release) {
  return fmt::format(
      "If it is the total, add total_label = {} to {}. If it is a subtotal, put groups.{}.{} = {} at the top "
      "of "
      "{}. {}",
      toml_string(label), table.spec->entry, toml_key(attribute), toml_string(label), toml_list(parts),
      release.name, own_value_advice(attribute, label, release));
}

void question_subtotals(LabelledTable& table, std::size_t axis, const ReleaseSpec& release, const Run& run) {
  const LabelledTable::Axis& own = table.axes[axis];
  const LabelNumbers finest = own.finest();
  if (finest.size() < 3) return;
  const Lines lines(table, axis);
  if (adds_up_to_total(own, lines)) return;
  Subtotal found = SubtotalSearch(own, lines, finest, release, run).best();
  if (const LabelNumbers outermost = own.outermost(); outermost != finest && outermost.size() > 2) {
    Subtotal outer = SubtotalSearch(own, lines, outermost, release, run).best();
    if (outer.score > found.score) found = std::move(outer);
  }
  if (found.score < kSuggestive) return;
  const Label& label = own.labels[found.whole];
  const auto parts = found.parts |
                     std::views::transform([&](std::uint32_t part) { return own.labels[part].text; }) |
                     std::ranges::to<std::vector>();
  const std::string why = fmt::format("{} {} the figures of the {} labels from {} to {} added up",
                                      excerpt(label.text), found.score >= kTelling ? "has" : "may have",
                                      parts.size(), excerpt(parts.front()), excerpt(parts.back()));
  const std::string advice = total_advice(table, own.attribute, label.text, parts, release);
  if (found.score >= kTelling) fail("{}: {}. {}", label.place, why, advice);
  table.ledger.add({.kind = LooseEnd::Kind::doubt, .where = label.place, .why = why, .advice = advice});
}

}  // namespace fb
