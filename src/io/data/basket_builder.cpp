#include "io/data/basket_builder.h"

#include <algorithm>
#include <utility>

#include "base/huge_pages.h"
#include "io/data/column_values.h"
#include "model/packed_rows.h"

namespace fb {

void BasketBuilder::add(const Batch& batch) {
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
  close_lists(batch.list_ends);
}

void BasketBuilder::adopt(std::vector<Code> codes, std::span<const std::uint64_t> list_ends) {
  if (entries_.empty()) {
    entries_ = std::move(codes);
  } else {
    entries_.append_range(codes);
  }
  reserve_large(row_starts_, row_starts_.size() + list_ends.size());
  close_lists(list_ends);
}

void BasketBuilder::declare(Code code) {
  last_list_.resize(dictionary_.size());
  last_list_[code] = 1;
}

// The lists lie after the last row, and shrink in place.
void BasketBuilder::close_lists(std::span<const std::uint64_t> list_ends) {
  last_list_.resize(dictionary_.size());
  std::uint64_t* const last_list = last_list_.data();
  Code* const first = entries_.data() + row_starts_.back();
  const Code* from = first;
  Code* to = first;
  for (const std::uint64_t end : list_ends) {
    const std::uint64_t list = last_list[kBlank] = ++lists_;
    const Code* const start = to;
    for (; from != first + end; ++from) {
      const Code code = *from;
      if (last_list[code] == list) [[unlikely]]
        continue;
      last_list[code] = list;
      *to++ = code;
    }
    if (to == start) ++empty_lists_;
    if (to != start || keep_empty_) row_starts_.push_back(static_cast<std::uint64_t>(to - entries_.data()));
  }
  entries_.resize(row_starts_.back());
  spill_if_due();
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

void BasketBuilder::finish(Reading& reading) {
  constexpr std::size_t kTaskEntries = 1 << 19;
  std::vector<Code> codes;
  for (Code code = kBlank + 1; code < last_list_.size(); ++code) {
    if (last_list_[code] != 0) codes.push_back(code);
  }
  dictionary_.sort(codes);
  warn_of_near_duplicates(dictionary_, codes, reading.source, run_);

  Dataset& data = reading.dataset;
  data.vocabulary.baskets = true;
  std::vector<Item> items(last_list_.size(), kLeftOut);
  for (const Code code : codes) {
    items[code] = data.vocabulary.schema.add({std::string(dictionary_.name(code))});
    data.vocabulary.items.push_back({items[code]});
  }
  if (spilled_) {
    spilled_->take(entries_, row_starts_, last_list_.size());
    spilled_->number(std::move(items), codes.size());
    reading.spilled = std::move(spilled_);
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
