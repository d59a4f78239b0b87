#include "release/doubts.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "release/entries.h"
#include "release/subtotals.h"
#include "release/sums.h"
#include "release/tokens.h"
#include "release/wording.h"

namespace fb {
namespace {

using Label = LabelledTable::Label;

class Doubter {
 public:
  Doubter(const AttributeValues& attribute, std::span<const AxisUse> uses, const ReleaseSpec& release,
          const Run& run)
      : attribute_(attribute), uses_(uses), release_(release), run_(run) {}

  void run() const {
    for (const AxisUse& use : uses_) {
      refuse_total_words(use);
      refuse_statistics(use);
      refuse_blank_labels(use);
      refuse_denominators(use);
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

  [[noreturn]] void refuse_total(const AxisUse& use, const Label& label, std::string_view why) const {
    const std::vector<std::string> example{"A", "B"};
    fail("{}: {} {}. {}", label.place, excerpt(label.text), why,
         total_advice(*use.table, attribute_.name, label.text, example, release_));
  }

  void refuse_statistics(const AxisUse& use) const {
    for (const Label& label : use.axis->labels) {
      if (label.total || !label.parts.empty() || explained(label) ||
          !(names_statistic(label.text) ||
            (&label == &use.axis->labels.back() && likeness_key(label.text) == "average")))
        continue;
      fail(
          "{}: {} reads like a statistic, but its figures were read as counts. To set it aside, add ignore = "
          "[{}] to {}. {}",
          label.place, excerpt(label.text), toml_string(label.text), use.table->spec->entry,
          own_value_advice(attribute_.name, label.text, release_));
    }
  }

  // "Tested" beside "Positive" takes it in. Beside "Not tested" it does not.
  void refuse_denominators(const AxisUse& use) const {
    const std::vector<Label>& labels = use.axis->labels;
    const LabelNumbers finest = use.axis->finest();
    const auto is_whole = [&](std::uint32_t label) {
      return !explained(labels[label]) &&
             has_any_word(labels[label].text,
                          "population eligible tested screened invited enrolled denominator");
    };
    const auto is_opposite = [&](std::uint32_t label) {
      return has_any_word(labels[label].text, "not non no never ineligible untested unscreened");
    };
    if (!use.axis->across || use.axis->has_total() || finest.size() < 2 ||
        std::ranges::count_if(finest, is_whole) != 1 || std::ranges::any_of(finest, is_opposite))
      return;
    const std::uint32_t whole = *std::ranges::find_if(finest, is_whole);
    const Lines lines(*use.table, static_cast<std::size_t>(use.axis - use.table->axes.data()));
    if (std::ranges::any_of(finest,
                            [&](std::uint32_t label) { return lines.exceeds(lines[label], lines[whole]); }))
      return;
    const std::vector<std::string> parts{labels[finest[finest[0] == whole ? 1 : 0]].text, "the rest"};
    fail("{}: {} might take in the other columns. If it does, put groups.{}.{} = {} at the top of {}. {}",
         labels[whole].place, excerpt(labels[whole].text), toml_key(attribute_.name),
         toml_string(labels[whole].text), toml_list(parts), release_.name,
         own_value_advice(attribute_.name, labels[whole].text, release_));
  }

  // Only its figures can show that a row or column with no label is the total.
  static void refuse_blank_labels(const AxisUse& use) {
    const auto blank = std::ranges::find(use.axis->labels, kBlankLabel, &Label::text);
    if (blank == use.axis->labels.end() || !blank->total ||
        std::ranges::contains(use.table->spec->total_labels, ""))
      return;
    const Lines lines(*use.table, static_cast<std::size_t>(use.axis - use.table->axes.data()));
    if (lines.match(lines.sum(use.axis->finest()),
                    lines[static_cast<std::size_t>(blank - use.axis->labels.begin())]) >= 30)
      return;
    fail(
        R"({}: this {} has figures but no {}. If it is the total, add total_label = "" to {}. If not, name it with rename = {{ "" = "Unknown" }})",
        blank->place, use.axis->across ? "column" : "row", use.axis->across ? "heading" : "label",
        use.table->spec->entry);
  }

  void refuse_total_words(const AxisUse& use) const {
    const std::vector<std::string>& declared = use.table->spec->total_labels;
    std::vector<const Label*> totals;
    for (const Label& label : use.axis->labels) {
      if (label.total && std::ranges::count(declared, label.text) == 0) totals.push_back(&label);
      if (!label.total && label.parts.empty() && !explained(label) && might_be_total_word(label.text))
        refuse_total(use, label, "might be a total");
    }
    // Beside another total, "All Saints" or "Total - Sex" is something else.
    const auto count = std::ranges::count_if(use.axis->labels, &Label::total);
    for (const Label* label : totals) {
      if (count > 1 && label->text.find(' ') != std::string::npos &&
          !equal_ignoring_case(label->text, "grand total"))
        refuse_total(use, *label, "is one of several labels that read as the total");
    }
  }

  [[noreturn]] void refuse_likeness(const AxisUse& use, const Label& label, const Label& other,
                                    std::string_view why) const {
    fail("{}: {} {} {} ({}). If they are the same, add rename = {{ {} = {} }} to {}. {}", label.place,
         excerpt(label.text), why, excerpt(other.text), other.place, toml_string(label.text),
         toml_string(other.text), use.table->spec->entry,
         own_value_advice(attribute_.name, label.text, release_));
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
