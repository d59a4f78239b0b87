#include "mine/omissions.h"

#include <fmt/ranges.h>
#include <algorithm>
#include <ranges>
#include <utility>

#include "base/sort_distinct.h"
#include "base/text.h"
#include "mine/rare_cuts.h"
#include "model/absence.h"
#include "model/spelling.h"

namespace fb {
namespace {

constexpr std::size_t kItemsBetweenPolls = 4096;

class Accountant {
 public:
  Accountant(Summary& summary, const Vocabulary& data, const Run& run)
      : counts_(summary.sets.count),
        kept_(summary.vocabulary),
        data_(data),
        min_count_(summary.min_count),
        run_(run) {}

  void account(std::span<const std::uint64_t> counts) {
    Omissions& omissions = kept_.omissions.emplace();
    if (data_.baskets) {
      numbers_ = {0};
    } else {
      name_columns(omissions);
    }
    omissions.columns.resize(data_.baskets ? 1 : kept_.schema.size());
    note_marks(omissions);
    note_values(omissions, counts);
    if (data_.baskets && omissions.imitated.empty() && omissions.columns[0] == Omissions::Column())
      kept_.omissions.reset();
    kept_.mark_split_values();
    if (!data_.baskets) count_scattered(omissions);
  }

 private:
  // So far the summary has every column of the table, under the same number.
  void name_columns(Omissions& omissions) {
    const Schema old = std::exchange(kept_.schema, {});
    std::vector<std::vector<bool>> stored;
    for (const Attribute& column : old.attributes()) stored.emplace_back(column.domain_size());
    for (const Atom atom : kept_.items) stored[atom.attribute][atom.value] = true;
    std::vector<std::vector<std::string>> labels(old.size());
    for (std::uint32_t number = 0; number < old.size(); ++number) {
      Attribute column = old[number];
      if (column.categorical() ? is_rare_tick(number, column) : !stored[number][Atom::kYes]) {
        omissions.unnamed = Omissions::Unnamed::rare;
        numbers_.emplace_back();
        continue;
      }
      const auto fitted = std::ranges::find(data_.fitted, number, &FittedBins::attribute);
      if (fitted != data_.fitted.end()) column.values = rename_bins(*fitted, stored[number]);
      labels[number] = column.values;
      if (std::erase(column.values, "") != 0) column.kind = Attribute::Kind::open;
      numbers_.emplace_back(kept_.schema.add(std::move(column)));
    }
    for (Atom& atom : kept_.items) {
      const std::uint32_t number = numbers_[atom.attribute].value_or(0);
      if (old[atom.attribute].categorical())
        atom.value = kept_.schema.add_value(number, labels[atom.attribute][atom.value]);
      atom.attribute = number;
    }
    for (std::uint32_t& attribute : kept_.binned) attribute = numbers_[attribute].value_or(0);
  }

  // With one value, such as x, and blanks, a column says yes or no as well.
  [[nodiscard]] bool is_rare_tick(std::uint32_t number, const Attribute& kept) const {
    return kept.values.empty() && data_.schema[number].values.size() == 1 &&
           std::ranges::binary_search(data_.marks, number, {}, &MissingMark::attribute);
  }

  std::vector<std::string> rename_bins(const FittedBins& bins, const std::vector<bool>& stored) {
    NamedBins named = name_bins(bins, stored, min_count_);
    const Attribute& column = data_.schema[bins.attribute];
    // Each binned column has one step, and they come in the same order.
    auto steps = kept_.preparation |
                 std::views::filter([](const std::string& step) { return step.starts_with("--bins "); });
    std::string& step =
        *std::next(steps.begin(), std::ranges::find(data_.binned, bins.attribute) - data_.binned.begin());
    step = step.substr(0, step.rfind('=')) + named.option + "'";
    if (const auto unnamed = static_cast<std::size_t>(std::ranges::count(named.labels, "")); unnamed != 0) {
      run_.warn(
          fmt::format("the summary leaves out {} of the {} of {}, as too rare to name; ask for fewer bins",
                      unnamed, counted(named.labels.size(), "bin"), quoted_name(column.name)));
    } else if (named.labels != column.values) {
      run_.note(fmt::format("the summary names no rare value, so it writes the same bins as {}{}",
                            column.name, named.option));
    }
    return std::move(named.labels);
  }

  void note_marks(Omissions& omissions) const {
    std::vector<std::uint64_t> missing(omissions.columns.size());
    for (const auto& [attribute, text, rows] : data_.marks) {
      const std::optional<std::uint32_t> number = numbers_[attribute];
      if (!number) continue;
      missing[*number] += rows;
      if (rows >= min_count_ && !text.empty()) omissions.columns[*number].marks.push_back(text);
    }
    for (std::uint32_t number = 0; number < missing.size(); ++number) {
      Omissions::Column& column = omissions.columns[number];
      std::ranges::sort(column.marks);
      if (data_.baskets || missing[number] == 0) continue;
      if (!kept_.schema[number].categorical()) {
        column = {kBlankCell};
      } else if (missing[number] >= min_count_) {
        column.pools[""] = missing[number];
      }
    }
    for (const std::uint32_t attribute : data_.binned) {
      const auto fitted = std::ranges::find(data_.fitted, attribute, &FittedBins::attribute);
      const bool whole = fitted != data_.fitted.end() && fitted->whole;
      omissions.columns[numbers_[attribute].value_or(0)].forms = whole ? kNumber : kNumber | kFraction;
    }
  }

  void note_values(Omissions& omissions, std::span<const std::uint64_t> counts) const {
    struct Pool {
      std::uint64_t unlisted = 0;
      bool has_listed = false;
    };
    std::vector<StringMap<Pool>> pools(omissions.columns.size());
    Absence absence(kept_);
    Name name;
    for (Item item = 0; item < data_.items.size(); ++item) {
      if (item % kItemsBetweenPolls == 0) run_.throw_if_stopped();
      const Atom atom = data_.items[item];
      const Attribute& attribute = data_.schema[atom.attribute];
      if (!data_.baskets &&
          (data_.is_binned(atom.attribute) || (attribute.categorical() && !numbers_[atom.attribute])))
        continue;
      name.attribute = attribute.name;
      bool listed = false;
      if (attribute.categorical()) {
        const std::uint32_t number = numbers_[atom.attribute].value_or(0);
        const std::string& value = name.value.emplace(attribute.values[atom.value]);
        listed = kept_.schema.find_value(number, value).has_value();
        omissions.columns[number].forms |= form_of(value);
        if (data_.schema.needs_quotes(atom)) {
          Pool& pool = pools[number][value_key(value).value_or("")];
          pool = {pool.unlisted + (listed ? 0 : counts[item]), pool.has_listed || listed};
        }
      } else {
        name.value.reset();
        listed = kept_.schema.find(name.attribute).has_value();
        if (data_.baskets && !listed) omissions.columns[0].forms |= form_of(name.attribute) & kMissingWord;
      }
      if (const auto other = listed ? std::nullopt : absence.lookalike(name))
        omissions.imitated.push_back(*other);
    }
    sort_distinct(omissions.imitated);
    for (auto&& [column, own] : std::views::zip(omissions.columns, pools)) {
      for (const auto& [key, pool] : own) {
        if (pool.unlisted >= (pool.has_listed ? 1 : min_count_)) column.pools[key] = pool.unlisted;
      }
    }
  }

  void count_scattered(Omissions& omissions) const {
    for (Omissions::Column& column : omissions.columns)
      column.scattered = std::ranges::fold_left(column.pools | std::views::values, counts_[0], std::minus());
    for (Item item = 0; item < kept_.items.size(); ++item)
      omissions.columns[kept_.items[item].attribute].scattered -= counts_[item + 1];
  }

  // Of the empty set, and then of each item of the summary.
  std::span<const std::uint64_t> counts_;
  Vocabulary& kept_;
  const Vocabulary& data_;
  std::uint64_t min_count_;
  const Run& run_;
  // By column of the data: its number in the summary, if it has one. Baskets count as one column.
  std::vector<std::optional<std::uint32_t>> numbers_;
};

}  // namespace

void account_for_omissions(Summary& summary, const Vocabulary& data, std::span<const std::uint64_t> counts,
                           const Run& run) {
  Accountant(summary, data, run).account(counts);
}

}  // namespace fb
