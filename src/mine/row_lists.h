// Sparse rows both ways round: the items of each row, and the rows of each item (the "occurrence deliver" of
// Uno, Kiyomi and Arimura's LCM, 2004).
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/buffer.h"
#include "kernels/lists.h"
#include "model/dataset.h"

namespace fb {

// Ends a row, and stands for an item that is left out.
inline constexpr std::uint32_t kNoItem = kEndOfList;

// This and the next two are sources of rows, for for_each_entry().
struct DatasetRows {
  const Dataset& data;

  [[nodiscard]] std::size_t size() const { return data.rows(); }
  [[nodiscard]] std::span<const Item> row(std::size_t r) const { return data.row(r); }
};

struct ChosenRows {
  const Dataset& data;
  std::vector<std::uint32_t> chosen;

  [[nodiscard]] std::size_t size() const { return chosen.size(); }
  [[nodiscard]] std::span<const Item> row(std::size_t r) const { return data.row(chosen[r]); }
};

struct ListedRows {
  const std::uint32_t* entries;
  std::span<const std::uint32_t> places;

  [[nodiscard]] std::size_t size() const { return places.size(); }
};

// Calls visit(row, item).
template <class Rows, class Visit>
[[gnu::always_inline]] inline void for_each_entry(const Rows& rows, Visit visit) {
  for (std::size_t row = 0, end = rows.size(); row < end; ++row) {
    for (const Item item : rows.row(row)) visit(row, item);
  }
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_entry(const ListedRows& rows, Visit visit) {
  for (ListBatch batch; batch.next_list < rows.size();) {
    unpack_lists(rows.entries, rows.places, batch);
    for (std::size_t i = 0, end = batch.size; i < end; ++i)
      visit(std::size_t{batch.lists[i]}, batch.entries[i]);
  }
}

class RowLists {
 public:
  // How much of each row rows_of() shows. Its items rise.
  enum class View : std::uint8_t { after_item, whole_row };

  // Item i of `rows` becomes numbers[i], unless that is kNoItem. `counts` is by new number.
  template <class Rows>
  void build(const Rows& rows, const std::uint32_t* numbers, std::span<const std::uint64_t> counts,
             View view) {
    const auto items = static_cast<std::uint32_t>(counts.size());
    prepare(counts, rows.size());
    std::uint32_t* const places = places_.data();
    std::uint32_t* const ends = list_ends_.data();
    std::uint32_t* const kept_through = row_ends_.data();
    std::uint32_t size = 0;
    for_each_entry(rows, [&](std::size_t row, std::uint32_t item) {
      // What is left out lands in one spare place, which saves a branch.
      const std::uint32_t kept = numbers[item] != kNoItem ? 1 : 0;
      std::uint32_t& end = ends[std::min(numbers[item], items)];
      places[end] = static_cast<std::uint32_t>(row);
      end += kept;
      kept_through[row] = size += kept;
    });
    fill_rows(rows.size(), view);
  }

  [[nodiscard]] ListedRows rows_of(std::uint32_t item) const {
    return {entries_.data(), {places_.data() + list_starts_[item], places_.data() + list_starts_[item + 1]}};
  }

 private:
  void prepare(std::span<const std::uint64_t> counts, std::size_t rows);
  void fill_rows(std::size_t rows, View view);

  Buffer<std::uint32_t> entries_;
  // For each item in turn, a place in entries_ for each of its rows.
  Buffer<std::uint32_t> places_;
  std::vector<std::uint32_t> list_starts_;
  std::vector<std::uint32_t> list_ends_;
  Buffer<std::uint32_t> row_ends_;
};

}  // namespace fb
