// Rows as bytes, for a disk or a cache. Equal rows are merged where that pays: the bytes are a few blocks of
// rows, each of which stands for some number of copies of itself.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "model/dataset.h"

namespace fb {

inline constexpr Item kLeftOut = UINT32_MAX;

// Row r is entries[row_starts[r]] up to entries[row_starts[r + 1]]. Every item is below `items`.
std::string pack_rows(const Item* entries, std::span<const std::uint64_t> row_starts, std::size_t items);

// For each block, fills the rows of `block` and calls `visit` with its number of copies. Item i becomes
// numbers[i], unless that is kLeftOut, and rows left with fewer than `shortest` items are dropped.
void unpack_rows(std::string_view bytes, std::span<const Item> numbers, std::size_t shortest, Dataset& block,
                 const std::function<void(std::uint64_t copies)>& visit);

}  // namespace fb
