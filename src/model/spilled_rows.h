#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/run.h"
#include "base/scratch_file.h"
#include "model/dataset.h"

namespace fb {

// Rows that do not fit in memory, as chunks of packed rows in a scratch file. The chunks hold codes, since
// items get their numbers only when all have been seen.
class SpilledRows {
 public:
  // The chunks are so small that each of the run's threads can work on one within `memory`.
  SpilledRows(std::uint64_t memory, const Run& run);

  // Whether these rows would fill a chunk.
  [[nodiscard]] bool fills_chunk(std::size_t entries, std::size_t rows) const {
    return entries + rows >= chunk_size_;
  }
  // Moves the rows here. Their codes are below `codes`.
  void take(std::vector<Item>& entries, std::vector<std::uint64_t>& row_starts, std::size_t codes);
  // After the last rows. `items` is by code, and each is below `count`.
  void number(std::vector<Item> items, std::size_t count);

  [[nodiscard]] std::uint64_t memory() const { return memory_; }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] std::uint64_t entries() const { return entries_; }
  [[nodiscard]] std::uint64_t longest_row() const { return longest_row_; }
  [[nodiscard]] std::uint64_t bytes() const { return file_.size(); }
  [[nodiscard]] std::span<const Item> items_by_code() const { return items_; }
  [[nodiscard]] const std::vector<std::uint64_t>& item_counts() const { return counts_; }

  [[nodiscard]] std::size_t chunks() const { return chunks_.size(); }
  [[nodiscard]] std::string chunk(std::size_t number) const { return file_.read(chunks_[number]); }

 private:
  std::uint64_t memory_;
  std::size_t chunk_size_;
  ScratchFile file_;
  std::vector<ScratchFile::Extent> chunks_;
  std::uint64_t rows_ = 0;
  std::uint64_t entries_ = 0;
  std::uint64_t longest_row_ = 0;
  std::vector<Item> items_;
  // By code, and by item once they are numbered.
  std::vector<std::uint64_t> counts_;
};

}  // namespace fb
