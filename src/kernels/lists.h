// Short lists of numbers, scattered in memory. A loop over each would mispredict its end, which costs more
// than all its entries, so they are unpacked into flat batches first.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace fb {

inline constexpr std::uint32_t kEndOfList = UINT32_MAX;
// This many entries after the end of a list must be readable.
inline constexpr std::size_t kListSlack = 16;

struct ListBatch {
  static constexpr std::size_t kRoom = 1024;

  // Each entry, and the number of its list.
  std::array<std::uint32_t, kRoom + kListSlack> entries;
  std::array<std::uint32_t, kRoom + kListSlack> lists;
  std::size_t size = 0;
  // Where the next batch starts.
  std::size_t next_list = 0;
  std::size_t next_entry = 0;
};

// Fills the next batch. List i starts at entries[starts[i]].
void unpack_lists(const std::uint32_t* entries, std::span<const std::uint32_t> starts, ListBatch& batch);

}  // namespace fb
