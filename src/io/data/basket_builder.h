#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/memory_limit.h"
#include "base/run.h"
#include "io/cells/batch.h"
#include "io/data/reading.h"

namespace fb {

// Turns lists of codes into baskets, without blanks or repeats. Items are numbered in the order of their
// names, so the order of the rows does not matter. Baskets that outgrow the memory go to disk.
class BasketBuilder {
 public:
  BasketBuilder(const Dictionary& dictionary, const ReadOptions& options, const Run& run)
      : dictionary_(dictionary), run_(run), keep_empty_(options.keep_empty), memory_(options.memory) {}

  // Takes the lists of the batch.
  void add(const Batch& batch);
  // Takes many lists at once, and works in their memory if it holds no others.
  void adopt(std::vector<Code> codes, std::span<const std::uint64_t> list_ends);
  // Makes it an item even if no basket holds it.
  void declare(Code code);

  [[nodiscard]] std::uint64_t empty_lists() const { return empty_lists_; }
  void finish(Reading& reading);

 private:
  void close_lists(std::span<const std::uint64_t> list_ends);
  void spill_if_due();

  const Dictionary& dictionary_;
  const Run& run_;
  bool keep_empty_;
  MemoryLimit memory_;
  std::unique_ptr<SpilledRows> spilled_;
  std::vector<Code> entries_;
  std::vector<std::uint64_t> row_starts_{0};
  // By code: the last list that held it, from 1, or 0 if none has.
  std::vector<std::uint64_t> last_list_;
  std::uint64_t lists_ = 1;
  std::uint64_t empty_lists_ = 0;
};

}  // namespace fb
