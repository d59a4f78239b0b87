#include "io/data/basket_builder.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/errors.h"
#include "base/huge_pages.h"
#include "base/text.h"
#include "io/data/column_values.h"
#include "io/data/joined_recognition.h"
#include "model/packed_rows.h"

namespace fb {

void BasketBuilder::add(const Batch& batch, std::string_view unit) {
  // A guess from a small batch must not claim much of the address space.
  constexpr double kMargin = 1.25;
  constexpr double kLargestGuess = 1 << 26;
  const auto room = [&](std::size_t held, std::size_t added) {
    const auto guess = static_cast<std::size_t>(
        std::min(kLargestGuess, kMargin * batch.whole_to_batch * static_cast<double>(added)));
    return held + added +
           (held == 0 && !spilled_ && memory_.holds(guess * sizeof(std::uint64_t)) ? guess : 0);
  };
  const std::vector<Code>& codes = batch.columns[0];
  reserve_large(entries_, room(entries_.size(), codes.size()));
  reserve_large(row_starts_, room(row_starts_.size() - 1, batch.rows + 1));
  entries_.append_range(codes);
  take_lists(batch.list_ends, [&](std::size_t list) { return fmt::format("{} {}", unit, batch.line(list)); });
}

void BasketBuilder::adopt(std::vector<Code> codes, std::span<const std::uint64_t> list_ends,
                          const Place& place) {
  if (entries_.empty()) {
    entries_ = std::move(codes);
  } else {
    entries_.append_range(codes);
  }
  reserve_large(row_starts_, row_starts_.size() + list_ends.size());
  take_lists(list_ends, place);
}

void BasketBuilder::declare(Code code) {
  last_list_.resize(dictionary_.size());
  last_list_[code] = 1;
}

void BasketBuilder::take_lists(std::span<const std::uint64_t> list_ends, const Place& place) {
  const std::uint64_t held = row_starts_.back();
  marks_.blank_out(std::span(entries_).subspan(held), list_ends);
  const std::uint64_t empty = empty_lists_;
  close_lists(list_ends, place);
  reading_.largest.count(list_ends.size() - (empty_lists_ - empty), entries_.size() - held);
  spill_if_due();
}

// The lists lie after the last row, and shrink in place.
void BasketBuilder::close_lists(std::span<const std::uint64_t> list_ends, const Place& place) {
  last_list_.resize(dictionary_.size());
  std::uint64_t* const last_list = last_list_.data();
  Code* const first = entries_.data() + row_starts_.back();
  const Code* from = first;
  Code* to = first;
  for (const std::uint64_t& end : list_ends) {
    const std::uint64_t list = last_list[kBlank] = ++lists_;
    const Code* const start = to;
    for (const Code* const last = first + end; from != last; ++from) {
      const Code code = *from;
      if (last_list[code] == list) [[unlikely]]
        continue;
      last_list[code] = list;
      *to++ = code;
    }
    if (const auto size = static_cast<std::size_t>(to - start); size > reading_.largest.bar() && place)
        [[unlikely]]
      reading_.largest.add(size, place(static_cast<std::size_t>(&end - list_ends.data())));
    if (to == start) ++empty_lists_;
    if (to != start || keep_empty_) row_starts_.push_back(static_cast<std::uint64_t>(to - entries_.data()));
  }
  entries_.resize(row_starts_.back());
}

void BasketBuilder::spill_if_due() {
  if (spilled_) {
    if (spilled_->fills_chunk(entries_.size(), row_starts_.size()))
      spilled_->take(entries_, row_starts_, last_list_.size());
  } else if (!memory_.holds(entries_.size() * sizeof(Code) + row_starts_.size() * sizeof(std::uint64_t))) {
    spilled_ = std::make_unique<SpilledRows>(memory_.bytes(), run_);
    spilled_->take(entries_, row_starts_, last_list_.size());
    entries_.shrink_to_fit();
    row_starts_.shrink_to_fit();
  }
}

std::vector<Code> BasketBuilder::used_codes() const {
  std::vector<Code> codes;
  for (Code code = kBlank + 1; code < last_list_.size(); ++code) {
    if (last_list_[code] != 0 && !marks_.contains(code)) codes.push_back(code);
  }
  return codes;
}

// A data frame saves item numbers as 2.0 in the columns that have blanks, and as 2 in the others. But where
// there is an item 2.1, as among the codes of diseases, 2.0 may well differ from 2.
void BasketBuilder::merge_numbers() {
  const auto has_point = [&](Code code) { return dictionary_.name(code).ends_with(".0"); };
  if (std::ranges::none_of(std::views::iota(kBlank, dictionary_.size()), has_point)) return;
  std::vector<Code> plain;
  for (Code code = kBlank + 1; code < last_list_.size(); ++code) {
    if (last_list_[code] == 0) continue;
    const std::string_view name = dictionary_.name(code);
    const std::string_view digits = name.substr(0, name.size() - (name.ends_with(".0") ? 2 : 0));
    if (digits.empty() || !std::ranges::all_of(digits, is_digit)) return;
    const Code twin =
        digits.size() == name.size() ? NameTable::kAbsent : dictionary_.find(NameKey::of(digits));
    if (twin >= last_list_.size() || last_list_[twin] == 0) continue;
    if (plain.empty()) plain.assign_range(std::views::iota(kBlank, dictionary_.size()));
    plain[code] = twin;
  }
  if (plain.empty()) return;
  if (spilled_)
    fail("{}: items are spelt both as 2 and as 2.0; save them one way, or raise --memory", reading_.source);
  for (Code& entry : entries_) entry = plain[entry];
  std::ranges::fill(last_list_, 0);
  const std::vector<std::uint64_t> starts = std::exchange(row_starts_, {0});
  close_lists(std::span(starts).subspan(1), {});
  reading_.remarks.emplace_back("numbers such as 2.0 read as 2");
}

void BasketBuilder::finish(std::string_view column) {
  constexpr std::size_t kTaskEntries = 1 << 19;
  merge_numbers();
  std::vector<Code> codes = used_codes();
  // Baskets whose items are still joined have one or two each.
  const bool lines = reading_.layout == Layout::long_lines;
  if (may_be_joined_ && (lines || reading_.largest.mean() <= 2))
    refuse_joined_items(dictionary_, codes, reading_.source, column, !lines);
  dictionary_.sort(codes);
  warn_of_near_duplicates(dictionary_, codes, reading_.source, run_);
  marks_.report(codes, reading_);

  Dataset& data = reading_.dataset;
  data.vocabulary.baskets = true;
  std::vector<Item> items(last_list_.size(), kLeftOut);
  for (const Code code : codes) {
    items[code] = data.vocabulary.schema.add({std::string(dictionary_.name(code))});
    data.vocabulary.items.push_back({items[code]});
  }
  if (spilled_) {
    spilled_->take(entries_, row_starts_, last_list_.size());
    spilled_->number(std::move(items), codes.size());
    reading_.spilled = std::move(spilled_);
    return;
  }
  run_.parallel_for((entries_.size() + kTaskEntries - 1) / kTaskEntries, [&](std::size_t task) {
    const std::span<Code> rest = std::span(entries_).subspan(task * kTaskEntries);
    for (Code& entry : rest.first(std::min(kTaskEntries, rest.size()))) entry = items[entry];
  });
  data.entries = std::move(entries_);
  data.row_starts = std::move(row_starts_);
}

}  // namespace fb
