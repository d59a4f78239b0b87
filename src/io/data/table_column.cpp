#include "io/data/table_column.h"

#include <algorithm>
#include <array>

#include "io/data/column_names.h"
#include "model/bin_labels.h"

namespace fb {

void TableColumn::append(const Batch& batch) {
  const std::vector<Code>& codes = batch.columns[slot_];
  // Now, while the lines are known.
  for (std::size_t row = 0; bins_ && row < batch.rows; ++row) numbers_.at(codes[row], batch.line(row));
  cells_.append(codes, dictionary());
  rows_ += batch.rows;
}

void TableColumn::count_cells() {
  counts_.resize(dictionary().size());
  cells_.add_counts(counts_);
}

void TableColumn::put_away(BinaryWriter& out) {
  count_cells();
  cells_.put_away(out);
}

void TableColumn::close() {
  count_cells();
  for (Code code = 0; code < counts_.size(); ++code) {
    if (counts_[code] != 0)
      (missing_->contains(dictionary().name(code)) ? missing_marks_ : values_).push_back(code);
  }
}

void TableColumn::take_as_quantities() {
  const auto is_number = [&](Code code) {
    return cell_truth(dictionary().name(code)) || cell_number(dictionary().name(code)) || shows_nothing(code);
  };
  quantities_ = !bins_ && std::ranges::all_of(values_, is_number);
  if (quantities_) values_.append_range(std::exchange(missing_marks_, {}));
}

bool TableColumn::says_no(Code code) const {
  const std::string_view value = dictionary().name(code);
  if (const std::optional<bool> truth = cell_truth(value)) return !*truth;
  return shows_nothing(code) || cell_number(value) <= Rational(0);
}

bool TableColumn::is_yes_no() const {
  if (quantities_) return true;
  std::array<int, 2> spellings{};
  for (const Code code : values_) {
    const std::optional<bool> truth = cell_truth(dictionary().name(code));
    if (!truth) return false;
    ++spellings[*truth ? 1 : 0];
  }
  // In a verbatim source, 1 and true are two values.
  const bool merges = std::ranges::max(spellings) > 1 && selection_->source().style == CellStyle::verbatim;
  return !values_.empty() && !bins_ && !merges;
}

bool TableColumn::is_identifier() const {
  // pandas gives this name to an index, which may repeat.
  if (name() == "__index_level_0__") return true;
  if (bins_ || std::ranges::any_of(values_, [&](Code code) { return counts_[code] > 1; })) return false;
  if (is_index_name(name())) return true;
  return names_identifier(name()) && values_.size() > 2;
}

bool TableColumn::is_measurement() const {
  constexpr std::size_t kMany = 20;
  return !bins_ && !quantities_ && values_.size() > kMany &&
         std::ranges::all_of(std::span(values_).first(kMany),
                             [&](Code code) { return cell_number(dictionary().name(code)).has_value(); });
}

std::vector<Item> TableColumn::define(const std::string& name, Vocabulary& vocabulary) {
  using Kind = Attribute::Kind;
  const bool yes_no = is_yes_no();
  const Kind kind = yes_no ? Kind::yes_no : bins_ && missing_marks_.empty() ? Kind::closed : Kind::open;
  const std::uint32_t attribute = vocabulary.schema.add({name, kind});
  for (const Code code : missing_marks_)
    vocabulary.marks.push_back({attribute, std::string(dictionary().name(code)), counts_[code]});
  std::vector<Item> items(counts_.size(), kMissing);
  if (bins_) {
    define_bins(*bins_, attribute, vocabulary, items);
    return items;
  }
  dictionary().sort(values_);
  for (const Code code : values_) {
    const std::string_view value = dictionary().name(code);
    items[code] = yes_no && says_no(code) ? kNo : static_cast<Item>(vocabulary.items.size());
    if (!yes_no) vocabulary.items.push_back({attribute, vocabulary.schema.add_value(attribute, value)});
  }
  if (yes_no) vocabulary.items.push_back({attribute});
  return items;
}

void TableColumn::define_bins(Bins& bins, std::uint32_t attribute, Vocabulary& vocabulary,
                              std::vector<Item>& items) {
  std::vector<std::pair<Rational, std::uint64_t>> numbers;
  numbers.reserve(values_.size());
  for (const Code code : values_) numbers.emplace_back(*numbers_.at(code, 0), counts_[code]);
  bins.column = name();
  if (std::optional<FittedBins> fitted = bins.fit(numbers))
    vocabulary.fitted.emplace_back(std::move(*fitted)).attribute = attribute;
  for (std::size_t i = 0; i < values_.size(); ++i)
    items[values_[i]] = static_cast<Item>(vocabulary.items.size() + bins.bin_of(numbers[i].first));
  for (const std::string& label : bin_labels(bins.cuts))
    vocabulary.items.push_back({attribute, vocabulary.schema.add_value(attribute, label)});
  vocabulary.binned.push_back(attribute);
}

}  // namespace fb
