#include "io/release/doubts.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/release/wording.h"

namespace fb {
namespace {

using Label = LabelledTable::Label;

// The figures under each label of an axis, in some of the lines that cross it. Doubles will do: they only
// decide whether to ask.
class Lines {
 public:
  struct Span {
    double least = 0;
    double most = INFINITY;
  };
  using Sum = std::vector<Span>;

  explicit Lines(const AxisUse& use) : by_label_(use.axis->labels.size()) {
    constexpr std::size_t kMostLines = 32;
    const auto axis = static_cast<std::size_t>(use.axis - use.table->axes.data());
    std::map<std::vector<std::uint32_t>, std::size_t> lines;
    for (const LabelledTable::Entry& entry : use.table->entries) {
      std::vector<std::uint32_t> others = entry.labels;
      others[axis] = 0;
      if (!entry.count || (lines.size() == kMostLines && !lines.contains(others))) continue;
      const std::size_t line = lines.try_emplace(std::move(others), lines.size()).first->second;
      Sum& own = by_label_[entry.labels[axis]];
      own.resize(std::max(own.size(), line + 1));
      own[line] = {entry.count->lower.value_or(0).to_double(),
                   entry.count->upper ? entry.count->upper->to_double() : INFINITY};
    }
    for (Sum& own : by_label_) own.resize(lines.size());
  }

  [[nodiscard]] Sum zero() const { return Sum(by_label_[0].size(), {0, 0}); }

  void add(Sum& sum, std::size_t label) const {
    for (std::size_t line = 0; line < sum.size(); ++line) {
      sum[line].least += by_label_[label][line].least;
      sum[line].most += by_label_[label][line].most;
    }
  }

  [[nodiscard]] bool exceeds(const Sum& sum, std::size_t label) const {
    return !std::ranges::equal(sum, by_label_[label], [](Span a, Span b) { return a.least <= b.most; });
  }

  // About the odds against the label's figures matching the sum by chance; 0 if they do not match.
  [[nodiscard]] double match(const Sum& sum, std::size_t label) const {
    double odds = 1;
    for (std::size_t line = 0; line < sum.size(); ++line) {
      const Span own = by_label_[label][line];
      if (sum[line].least > own.most || sum[line].most < own.least) return 0;
      odds *= std::max(1.0, own.least / (1 + own.most - own.least + sum[line].most - sum[line].least));
    }
    return odds;
  }

 private:
  std::vector<Sum> by_label_;
};

class Doubter {
 public:
  Doubter(const AttributeValues& attribute, std::span<const AxisUse> uses, const ReleaseSpec& release,
          const Run& run)
      : attribute_(attribute), uses_(uses), release_(release), run_(run) {}

  void run() const {
    for (const AxisUse& use : uses_) {
      refuse_total_words(use);
      refuse_sums(use);
    }
    refuse_spellings();
    for (const AxisUse& use : uses_) {
      for (const AxisUse& other : uses_) {
        run_.throw_if_stopped();
        if (&other < &use) compare(use, other);
      }
    }
  }

 private:
  [[nodiscard]] bool explained(const Label& label) const {
    return release_.explains(attribute_.name, label.text);
  }
  [[nodiscard]] bool is_plain(const Label& label) const {
    if (label.total || !label.parts.empty()) return false;
    const AttributeValues::Set& set = attribute_.sets.at(label.text);
    return set.size() == 1 && !std::ranges::binary_search(attribute_.bands, set[0]);
  }

  [[nodiscard]] std::string own_value_advice(const Label& label) const {
    return fmt::format("If it is a value of its own, put values.{} = [{}] at the top of {}",
                       toml_key(attribute_.name), toml_string(label.text), release_.name);
  }

  [[noreturn]] void refuse_total(const AxisUse& use, const Label& label, std::string_view why,
                                 const std::vector<std::string>& parts) const {
    fail(
        "{}: {} {}. If it is the total, add total_label = {} to {}. If it is a subtotal, put groups.{}.{} = "
        "[{}] at the top of {}. {}",
        label.place, excerpt(label.text), why, toml_string(label.text), use.table->spec->entry,
        toml_key(attribute_.name), toml_string(label.text), fmt::join(parts, ", "), release_.name,
        own_value_advice(label));
  }

  void refuse_total_words(const AxisUse& use) const {
    const std::vector<std::string> example{R"("A")", R"("B")"};
    const std::vector<std::string>& declared = use.table->spec->total_labels;
    std::vector<const Label*> totals;
    for (const Label& label : use.axis->labels) {
      if (label.total && std::ranges::count(declared, label.text) == 0) totals.push_back(&label);
      if (!label.total && label.parts.empty() && !explained(label) && might_be_total_word(label.text))
        refuse_total(use, label, "might be a total", example);
    }
    // Beside another total, "All Saints" or "Total - Sex" is something else.
    const auto count = std::ranges::count_if(use.axis->labels, &Label::total);
    for (const Label* label : totals) {
      if (count > 1 && label->text.find(' ') != std::string::npos &&
          !equal_ignoring_case(label->text, "grand total"))
        refuse_total(use, *label, "is one of several labels that read as the total", example);
    }
  }

  void refuse_sums(const AxisUse& use) const {
    constexpr double kTellingOdds = 30;
    constexpr std::size_t kLongestRun = 2000;
    const std::vector<Label>& labels = use.axis->labels;
    std::vector<std::size_t> plain;
    for (std::size_t k = 0; k < labels.size(); ++k) {
      if (is_plain(labels[k])) plain.push_back(k);
    }
    if (plain.size() < 3) return;
    const Lines lines(use);
    Lines::Sum all = lines.zero();
    for (const std::size_t k : plain) lines.add(all, k);
    // A total that has room for every label shows that none is counted twice.
    for (std::size_t k = 0; k < labels.size(); ++k) {
      if (labels[k].total && !use.table->spec->totals_are_sums && !lines.exceeds(all, k)) return;
    }
    const auto size = static_cast<double>(plain.size());
    for (std::size_t at = 0; at < plain.size(); ++at) {
      run_.throw_if_stopped();
      for (const bool down : {true, false}) {
        const std::size_t room = down ? plain.size() - 1 - at : at;
        Lines::Sum sum = lines.zero();
        for (std::size_t run = 1; run <= room && !explained(labels[plain[at]]); ++run) {
          lines.add(sum, plain[down ? at + run : at - run]);
          if (lines.exceeds(sum, plain[at]) || (run > kLongestRun && room + 1 < plain.size())) break;
          // There are many runs to match by chance, and only two ways to be the sum of all the others.
          if (run < 2 ||
              lines.match(sum, plain[at]) < kTellingOdds * (run + 1 == plain.size() ? 1 : 10 * size * size))
            continue;
          std::vector<std::string> parts;
          for (std::size_t k = 0; k < run; ++k)
            parts.push_back(toml_string(labels[plain[down ? at + 1 + k : at - run + k]].text));
          refuse_total(
              use, labels[plain[at]],
              fmt::format("has the figures of the {} labels {} it added up", run, down ? "after" : "before"),
              parts);
        }
      }
    }
  }

  [[noreturn]] void refuse_likeness(const AxisUse& use, const Label& label, const Label& other,
                                    std::string_view why) const {
    fail("{}: {} {} {} ({}). If they are the same, add rename = {{ {} = {} }} to {}. {}", label.place,
         excerpt(label.text), why, excerpt(other.text), other.place, toml_string(label.text),
         toml_string(other.text), use.table->spec->entry, own_value_advice(label));
  }

  void refuse_spellings() const {
    StringMap<const Label*> by_key;
    for (const AxisUse& use : uses_) {
      for (const Label& label : use.axis->labels) {
        if (label.total || explained(label)) continue;
        const Label& first = *by_key.try_emplace(likeness_key(label.text), &label).first->second;
        if (attribute_.sets.at(first.text) != attribute_.sets.at(label.text))
          refuse_likeness(use, label, first, "nearly matches");
      }
    }
  }

  // The labels of `use` that stand for nothing that `other` has.
  [[nodiscard]] std::vector<const Label*> missing_from(const AxisUse& use, const AxisUse& other) const {
    const AttributeValues::Set covered = attribute_.covered_by(*other.axis);
    std::vector<const Label*> missing;
    for (const Label& label : use.axis->labels) {
      if (!label.total && !explained(label) &&
          std::ranges::none_of(attribute_.sets.at(label.text), [&](std::uint32_t value) {
            return std::ranges::binary_search(covered, value);
          }))
        missing.push_back(&label);
    }
    return missing;
  }

  static bool might_be_misspelt(const std::string& a, const std::string& b) {
    const auto digits = [](std::string text) {
      std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
      return text;
    };
    if (digits(a) != digits(b)) return false;
    const std::string shorter = likeness_key(a.size() < b.size() ? a : b);
    return likeness_key(a.size() < b.size() ? b : a).starts_with(shorter) ||
           (shorter.size() > 3 && !nearest_names(a, {b}).empty());
  }

  void compare(const AxisUse& use, const AxisUse& earlier) const {
    constexpr std::size_t kMostPairs = 250'000;
    const std::vector<const Label*> own = missing_from(use, earlier);
    const std::vector<const Label*> others = missing_from(earlier, use);
    if (own.empty() || others.empty() || use.table->spec->where != earlier.table->spec->where) return;
    for (std::size_t k = 0; k < std::min(kMostPairs, own.size() * others.size()); ++k) {
      const Label& label = *own[k / others.size()];
      const Label& other = *others[k % others.size()];
      if (might_be_misspelt(label.text, other.text) &&
          (own.size() + 1 < use.axis->labels.size() || use.axis->has_total() || own.size() == 1))
        refuse_likeness(use, label, other, "nearly matches");
    }
    // Each table has a label that the other lacks, although one of them claims to add up to everyone.
    if (use.axis->has_total() || earlier.axis->has_total())
      refuse_likeness(use, *own[0], *others[0], "is not in the other table, which instead has");
  }

  const AttributeValues& attribute_;
  std::span<const AxisUse> uses_;
  const ReleaseSpec& release_;
  const Run& run_;
};

}  // namespace

void refuse_doubtful_labels(const AttributeValues& attribute, std::span<const AxisUse> uses,
                            const ReleaseSpec& release, const Run& run) {
  Doubter(attribute, uses, release, run).run();
}

}  // namespace fb
