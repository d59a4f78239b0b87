#include "model/spilled_rows.h"

#include <algorithm>

#include "model/packed_rows.h"

namespace fb {
namespace {

// In entries and rows. A larger chunk would not stay in the processor's cache.
constexpr std::uint64_t kLargestChunk = 1 << 21;
constexpr std::uint64_t kSmallestChunk = 1 << 6;
// Counting a chunk takes up to 32 bytes for each, and all threads together get a third of the memory.
constexpr std::uint64_t kMemoryPerEntry = 96;

}  // namespace

SpilledRows::SpilledRows(std::uint64_t memory, const Run& run)
    : memory_(memory),
      chunk_size_(std::clamp(memory / (kMemoryPerEntry * run.threads()), kSmallestChunk, kLargestChunk)) {}

void SpilledRows::take(std::vector<Item>& entries, std::vector<std::uint64_t>& row_starts,
                       std::size_t codes) {
  counts_.resize(codes);
  for (const Item code : entries) ++counts_[code];
  const std::size_t rows = row_starts.size() - 1;
  // The last chunk takes what is left, rather than leave a few rows to a chunk of their own.
  for (std::size_t first = 0, row = 1; row <= rows; ++row) {
    longest_row_ = std::max(longest_row_, row_starts[row] - row_starts[row - 1]);
    if (row < rows && !(fills_chunk(row_starts[row] - row_starts[first], row - first) &&
                        fills_chunk(4 * (row_starts[rows] - row_starts[row]), 4 * (rows - row))))
      continue;
    chunks_.push_back(file_.append(
        pack_rows(entries.data(), std::span(row_starts).subspan(first, row - first + 1), codes)));
    first = row;
  }
  rows_ += rows;
  entries_ += entries.size();
  entries.clear();
  row_starts.resize(1);
}

void SpilledRows::number(std::vector<Item> items, std::size_t count) {
  std::vector<std::uint64_t> counts(count);
  for (std::size_t code = 0; code < counts_.size(); ++code) {
    if (counts_[code] != 0) counts[items[code]] = counts_[code];
  }
  counts_ = std::move(counts);
  items_ = std::move(items);
}

}  // namespace fb
