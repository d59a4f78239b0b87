// Blocks that each count everyone have the same sum. Headings and gaps suggest where blocks end, and so need
// less of the figures than blocks that follow each other with nothing between them.
#include "release/blocks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "io/escape.h"
#include "release/sums.h"
#include "release/tokens.h"
#include "release/wording.h"

namespace fb {
namespace {

using Label = LabelledTable::Label;

constexpr std::size_t kMostBlocks = 60;

struct StackedBlock {
  std::string name;
  LabelNumbers labels;
  LineSums sum;
};

bool names_characteristic(const std::string& heading) {
  const std::vector<TextToken> words = tokens_of(heading);
  return std::ranges::none_of(words, &TextToken::is_number) &&
         std::ranges::any_of(words, [](const TextToken& word) {
           return word.among("sex gender age ageband ethnicity race geschlecht alter sexe âge sexo edad");
         });
}

bool is_sex(const Label& label) {
  return TextToken{.text = likeness_key(label.text)}.among("male female males females");
}

// In every line that shows both, the sums are within this share of each other, as when some answers are
// missing.
bool nearly_equal(const LineSums& a, const LineSums& b, double share) {
  return std::ranges::equal(a, b, [&](const CellSum& x, const CellSum& y) {
    const double room = kUsualHidden * (x.open + y.open) + share * std::max(x.least, y.least);
    return x.least - y.most <= room && y.least - x.most <= room;
  });
}

class BlockFinder {
 public:
  BlockFinder(LabelledTable& table, std::size_t axis, const Run& run)
      : table_(table),
        axis_(axis),
        labels_(table.axes[axis].labels),
        finest_(table.axes[axis].finest()),
        run_(run) {}

  void question() {
    if (finest_.size() < 2) return;
    if (inner_labels_differ()) return question_outer_labels();
    const Lines lines(table_, axis_);
    question_running_totals(lines);
    if (finest_.size() < 4 || adds_up_to_total(table_.axes[axis_], lines)) return;
    std::vector<StackedBlock> blocks;
    for (const std::uint32_t label : finest_) {
      if (blocks.empty() || labels_[label].heading)
        blocks.push_back({labels_[label].heading.value_or(""), {}, lines.zero()});
      blocks.back().labels.push_back(label);
      blocks.back().sum += lines[label];
    }
    std::erase_if(blocks, [](const StackedBlock& block) { return block.labels.size() < 2; });
    if (!question_marked(blocks, lines)) question_unmarked(lines);
  }

 private:
  // The next column of labels has other labels beside each of these, as "Level" has beside "Variable".
  [[nodiscard]] bool inner_labels_differ() const {
    if (axis_ + 1 == table_.axes.size() || table_.axes[axis_].across != table_.axes[axis_ + 1].across ||
        finest_.size() > kMostBlocks)
      return false;
    std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (const LabelledTable::Entry& entry : table_.entries) {
      if (labels_[entry.labels[axis_]].finest &&
          table_.axes[axis_ + 1].labels[entry.labels[axis_ + 1]].finest)
        pairs.emplace(entry.labels[axis_], entry.labels[axis_ + 1]);
    }
    return 5 * pairs.size() < 3 * finest_.size() * table_.axes[axis_ + 1].finest().size();
  }

  void question_outer_labels() {
    const Lines lines(table_, axis_, axis_ + 1);
    if (adds_up_to_total(table_.axes[axis_], lines)) return;
    std::vector<StackedBlock> blocks;
    for (const std::uint32_t label : finest_) blocks.push_back({labels_[label].text, {label}, lines[label]});
    question_marked(blocks, lines);
  }

  bool question_marked(std::span<const StackedBlock> blocks, const Lines& lines) {
    if (blocks.size() < 2 || blocks.size() > kMostBlocks) return false;
    const auto size = static_cast<double>(blocks.size());
    // Each block is set against the one that agrees with most.
    double score = 0;
    const StackedBlock* first = &blocks[0];
    const StackedBlock* second = &blocks[1];
    for (const StackedBlock& a : blocks) {
      double odds = 1;
      const StackedBlock* partner = nullptr;
      for (const StackedBlock& b : blocks) {
        const double own = &a == &b ? 0 : lines.match(b.sum, a.sum) / (size - 1);
        odds *= std::max(1.0, own);
        if (own > 1 && partner == nullptr) partner = &b;
      }
      if (partner != nullptr && odds > score) std::tie(score, first, second) = std::tuple(odds, &a, partner);
    }
    score *= 2 / size;
    const bool worded = std::ranges::any_of(blocks, [&](const StackedBlock& block) {
      return names_characteristic(block.name) ||
             std::ranges::count_if(block.labels,
                                   [&](std::uint32_t label) { return is_sex(labels_[label]); }) == 2;
    });
    const bool alike = std::ranges::all_of(blocks, [&](const StackedBlock& block) {
      return nearly_equal(block.sum, first->sum, blocks.size() > 2 ? 0.1 : 0.03);
    });
    if (!worded && !alike && score < kSuggestive) return false;
    add(worded || score >= 30 ? LooseEnd::Kind::misreading : LooseEnd::Kind::doubt, *first, *second);
    return true;
  }

  // The run of labels from `at` that agrees best with the sum, and the odds.
  [[nodiscard]] std::pair<StackedBlock, double> next_block(const Lines& lines, std::size_t at,
                                                           const LineSums& whole) const {
    constexpr std::size_t kLongestBlock = 2000;
    std::pair<StackedBlock, double> best;
    LineSums sum = lines.zero();
    std::size_t length = 0;
    for (std::size_t end = at + 1; end <= std::min(finest_.size(), at + kLongestBlock); ++end) {
      sum += lines[finest_[end - 1]];
      if (lines.exceeds(sum, whole)) break;
      const double odds = end - at < 2 ? 0 : lines.match(sum, whole) / static_cast<double>(end - at);
      if (odds > best.second) std::tie(best.first.sum, best.second, length) = std::tuple(sum, odds, end - at);
    }
    best.first.labels.assign_range(std::span(finest_).subspan(at, length));
    return best;
  }

  void question_unmarked(const Lines& lines) {
    constexpr std::size_t kFewLabels = 40;
    const auto size = static_cast<double>(finest_.size());
    double best = 0;
    std::pair<StackedBlock, StackedBlock> clearest;
    for (std::size_t start = 0; start < (finest_.size() <= kFewLabels ? finest_.size() : 1); ++start) {
      StackedBlock first{"", {}, lines.zero()};
      for (std::size_t end = start + 1; end < std::min(finest_.size(), start + kMostBlocks); ++end) {
        run_.throw_if_stopped();
        first.labels.push_back(finest_[end - 1]);
        first.sum += lines[finest_[end - 1]];
        if (first.labels.size() < 2) continue;
        const bool sexes =
            first.labels.size() == 2 && is_sex(labels_[first.labels[0]]) && is_sex(labels_[first.labels[1]]);
        double score = sexes ? 30 * size : 1;
        bool hidden = hides_counts(first.sum);
        std::optional<StackedBlock> second;
        std::size_t at = end;
        while (at < finest_.size()) {
          auto [block, odds] = next_block(lines, at, first.sum);
          if (odds <= 1) break;
          score *= odds;
          at += block.labels.size();
          hidden = hidden || hides_counts(block.sum);
          if (!second) second = std::move(block);
        }
        score /= (start == 0 ? size / 3 : size * size) * (at == finest_.size() ? 1 : size);
        if (second && score > best && (hidden || score >= kTelling))
          std::tie(best, clearest) = std::pair(score, std::pair(first, *second));
      }
    }
    if (best >= kSuggestive)
      add(best >= kTelling ? LooseEnd::Kind::misreading : LooseEnd::Kind::doubt, clearest.first,
          clearest.second);
  }

  [[nodiscard]] std::string describe(const StackedBlock& block) const {
    return block.name.empty() ? fmt::format("{} to {}", excerpt(labels_[block.labels.front()].text),
                                            excerpt(labels_[block.labels.back()].text))
                              : excerpt(block.name);
  }

  // The lines of the file that hold the header and this block.
  [[nodiscard]] std::string lines_of(const StackedBlock& block) const {
    std::uint32_t first = UINT32_MAX;
    std::uint32_t last = 0;
    for (const LabelledTable::Entry& entry : table_.entries) {
      if (!std::ranges::contains(block.labels, entry.labels[axis_])) continue;
      first = std::min(first, entry.line);
      last = std::max(last, entry.line);
    }
    return fmt::format(R"(lines = ["{}..{}", "{}..{}"])", table_.spec->first_line,
                       (*table_.sheet)[table_.layout.header.last].line, first, last);
  }

  void add(LooseEnd::Kind kind, const StackedBlock& first, const StackedBlock& second) {
    table_.ledger.add(
        {.kind = kind,
         .where = labels_[second.labels[0]].place,
         .why =
             fmt::format("the blocks {} and {} seem to count the same people, but were read as values of one "
                         "attribute, {}",
                         describe(first), describe(second), table_.axes[axis_].attribute),
         .advice =
             fmt::format("If they do, give each block a [[table]] with an attribute of its own, and {}. If "
                         "no one is in two "
                         "blocks, add stacked = false to {}",
                         table_.axes[axis_].across
                             ? R"(leave out the other columns with ignore = ["HEADER"])"
                             : fmt::format("its lines, as in {} for {}", lines_of(second), describe(second)),
                         table_.spec->entry)});
  }

  void question_running_totals(const Lines& lines) {
    constexpr std::size_t kFewLabels = 20;
    const auto size = static_cast<double>(finest_.size());
    if (finest_.size() > kFewLabels || lines.zero().size() < 3) return;
    for (const auto [running, step] : std::views::cartesian_product(finest_, finest_)) {
      if (running == step) continue;
      LineSums expected = lines[step];
      LineSums printed = lines[running];
      for (std::size_t line = 1; line < expected.size(); ++line) expected[line] += lines[running][line - 1];
      // The first line may carry an earlier sum, and the last may be a total.
      if (printed.size() > 3 && printed.back().least == printed[printed.size() - 2].least)
        printed.back() = {};
      printed[0] = {};
      // Each line leans on the one before, so it is less telling than its size suggests.
      if (std::sqrt(lines.match(expected, printed)) < 15 * size) continue;
      if (!std::ranges::is_sorted(lines[running] | std::views::filter(&CellSum::exact), {}, &CellSum::least))
        continue;
      table_.ledger.add(
          {.kind = LooseEnd::Kind::misreading,
           .where = labels_[running].place,
           .why = fmt::format("{} has the figures of a running total of {}", excerpt(labels_[running].text),
                              excerpt(labels_[step].text)),
           .advice = fmt::format("If it is one, add ignore = [{}] to {}. If not, add stacked = false",
                                 toml_string(labels_[running].text), table_.spec->entry)});
    }
  }

  LabelledTable& table_;
  std::size_t axis_;
  const std::vector<Label>& labels_;
  LabelNumbers finest_;
  const Run& run_;
};

// The answers to several questions have the same sum, which gives a hidden one away although no total shows
// it.
void question_equal_sums(LabelledTable& table, std::size_t axis, std::size_t summed) {
  const LabelNumbers finest = table.axes[axis].finest();
  if (finest.size() < 2 || table.axes[summed].has_total()) return;
  const Lines lines(table, axis, summed);
  const auto hides = [&](std::uint32_t label) { return hides_counts(lines[label]); };
  const auto shown = std::ranges::find_if_not(finest, hides);
  const auto hidden = std::ranges::find_if(finest, hides);
  if (shown == finest.end() || hidden == finest.end()) return;
  const LineSums& common = lines[*shown];
  double odds = 1;
  for (const std::uint32_t label : finest) {
    if (label != *shown && odds > 0) odds = std::min(1e9, odds * lines.match(lines[label], common));
  }
  if (odds < 2 * kTelling) return;
  const std::vector<Label>& labels = table.axes[axis].labels;
  table.ledger.add(
      {.kind = LooseEnd::Kind::unused,
       .where = labels[*hidden].place,
       .why = fmt::format(
           "every value of {} seems to have the same sum over {}, which gives away the sum of {}",
           table.axes[axis].attribute, table.axes[summed].attribute, excerpt(labels[*hidden].text)),
       .advice =
           fmt::format("If so, state that sum at the top of the release file{}. Either way, then add stacked "
                       "= false to {}",
                       common.size() == 1 ? ", as in " + table.fact_line(axis, *hidden, common[0].least) : "",
                       table.spec->entry)});
}

}  // namespace

void question_repeated_counting(LabelledTable& table, const Run& run) {
  if (!table.spec->may_be_stacked) return;
  const bool hides = std::ranges::any_of(table.printed.cells, &PrintedCell::hidden);
  for (std::size_t axis = 0; axis < table.axes.size(); ++axis) {
    BlockFinder(table, axis, run).question();
    for (std::size_t summed = 0; summed < table.axes.size() && hides; ++summed) {
      if (summed != axis) question_equal_sums(table, axis, summed);
    }
  }
}

}  // namespace fb
