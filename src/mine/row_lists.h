// Sparse rows both ways round: the items of each row, and the rows of each item (the "occurrence deliver" of
// Uno, Kiyomi and Arimura's LCM, 2004).
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/buffer.h"
#include "model/dataset.h"

namespace fb {

// Ends a row, and stands for an item that is left out.
inline constexpr std::uint32_t kNoItem = UINT32_MAX;

// This and the next two are sources of rows: scan(row, visit) calls visit(item) for each item of a row.
struct DatasetRows {
  const Dataset& data;

  [[nodiscard]] std::size_t size() const { return data.rows(); }
  template <class Visit>
  void scan(std::size_t row, Visit visit) const {
    for (const Item item : data.row(row)) visit(item);
  }
};

struct ChosenRows {
  const Dataset& data;
  std::vector<std::uint32_t> chosen;

  [[nodiscard]] std::size_t size() const { return chosen.size(); }
  template <class Visit>
  void scan(std::size_t row, Visit visit) const {
    DatasetRows{data}.scan(chosen[row], visit);
  }
};

struct ListedRows {
  const std::uint32_t* entries;
  std::span<const std::uint32_t> places;

  [[nodiscard]] std::size_t size() const { return places.size(); }
  template <class Visit>
  void scan(std::size_t row, Visit visit) const {
    constexpr std::size_t kAhead = 8;
    __builtin_prefetch(entries + places[std::min(row + kAhead, places.size() - 1)]);
    for (const std::uint32_t* item = entries + places[row]; *item != kNoItem; ++item) visit(*item);
  }
};

// Calls visit(row, item).
template <class Rows, class Visit>
void for_each_entry(const Rows& rows, Visit visit) {
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows.scan(row, [&](std::uint32_t item) { visit(row, item); });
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
    std::uint32_t size = 0;
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
      row_ends_[row] = size++;
      rows.scan(row, [&](std::uint32_t item) {
        // What is left out lands in one spare place, which saves a branch.
        const std::uint32_t kept = numbers[item] != kNoItem ? 1 : 0;
        std::uint32_t& end = ends[std::min(numbers[item], items)];
        places[end] = row;
        end += kept;
        size += kept;
      });
    }
    fill_rows(rows.size(), size, view);
  }

  [[nodiscard]] ListedRows rows_of(std::uint32_t item) const {
    return {entries_.data(), {places_.data() + list_starts_[item], places_.data() + list_starts_[item + 1]}};
  }

 private:
  void prepare(std::span<const std::uint64_t> counts, std::size_t rows);
  void fill_rows(std::size_t rows, std::size_t size, View view);

  Buffer<std::uint32_t> entries_;
  // For each item in turn, a place in entries_ for each of its rows.
  Buffer<std::uint32_t> places_;
  std::vector<std::uint32_t> list_starts_;
  std::vector<std::uint32_t> list_ends_;
  Buffer<std::uint32_t> row_ends_;
};

}  // namespace fb
