#include "mine/row_lists.h"

namespace fb {

void RowLists::prepare(std::span<const std::uint64_t> counts, std::size_t rows) {
  list_starts_.resize(counts.size() + 1);
  for (std::size_t item = 0; item < counts.size(); ++item)
    list_starts_[item + 1] = list_starts_[item] + static_cast<std::uint32_t>(counts[item]);
  list_ends_ = list_starts_;
  places_.make_room(list_starts_.back() + 1);
  std::fill_n(row_ends_.make_room(rows), rows, 0);
}

// Reading the items' lists in order sorts every row in linear time.
void RowLists::fill_rows(std::size_t rows, View view) {
  std::uint32_t* const entries = entries_.make_room(list_starts_.back() + rows + kListSlack);
  std::uint32_t* const places = places_.data();
  std::uint32_t* const ends = row_ends_.data();
  for (std::uint32_t row = 0, kept = 0; row < rows; ++row) {
    const std::uint32_t start = kept + row;
    kept = std::max(kept, ends[row]);
    ends[row] = start;
  }
  for (std::uint32_t item = 0; item + 1 < list_starts_.size(); ++item) {
    for (std::uint32_t i = list_starts_[item], last = list_starts_[item + 1]; i < last; ++i) {
      const std::uint32_t end = ++ends[places[i]];
      entries[end - 1] = item;
      if (view == View::after_item) places[i] = end;
    }
  }
  for (std::size_t row = 0; row < rows; ++row) entries[ends[row]] = kNoItem;
  if (view == View::after_item) return;
  for (std::uint32_t i = 0; i < list_starts_.back(); ++i)
    places[i] = places[i] == 0 ? 0 : ends[places[i] - 1] + 1;
}

}  // namespace fb
