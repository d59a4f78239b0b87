#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/memory_limit.h"
#include "base/run.h"
#include "io/cells/batch.h"
#include "io/data/item_marks.h"
#include "io/data/reading.h"

namespace fb {

// Turns lists of codes into baskets, without blanks, missing marks or repeats. Items are numbered in the
// order of their names, so the order of the rows does not matter. Baskets that outgrow the memory go to disk.
class BasketBuilder {
 public:
  // Where the user finds one of the lists just given, as in "line 57".
  using Place = std::function<std::string(std::size_t list)>;

  // `reading` has its source and layout.
  BasketBuilder(const Dictionary& dictionary, const ReadOptions& options, Reading& reading, const Run& run)
      : dictionary_(dictionary),
        reading_(reading),
        run_(run),
        keep_empty_(options.keep_empty),
        may_be_joined_(options.split.empty()),
        memory_(options.memory),
        marks_(dictionary, options, reading.layout) {}

  // Takes the lists of the batch. `unit` is what its lines are called.
  void add(const Batch& batch, std::string_view unit);
  // Takes many lists at once, and works in their memory if it holds no others.
  void adopt(std::vector<Code> codes, std::span<const std::uint64_t> list_ends, const Place& place);
  // Makes it an item even if no basket holds it.
  void declare(Code code);

  [[nodiscard]] std::uint64_t empty_lists() const { return empty_lists_; }
  // `column` is where the items were, if they were in one.
  void finish(std::string_view column = {});

 private:
  void take_lists(std::span<const std::uint64_t> list_ends, const Place& place);
  void close_lists(std::span<const std::uint64_t> list_ends, const Place& place);
  void spill_if_due();
  [[nodiscard]] std::vector<Code> used_codes() const;
  void merge_numbers();

  const Dictionary& dictionary_;
  Reading& reading_;
  const Run& run_;
  bool keep_empty_;
  bool may_be_joined_;
  MemoryLimit memory_;
  ItemMarks marks_;
  std::unique_ptr<SpilledRows> spilled_;
  std::vector<Code> entries_;
  std::vector<std::uint64_t> row_starts_{0};
  // By code: the last list that held it, from 1, or 0 if none has.
  std::vector<std::uint64_t> last_list_;
  std::uint64_t lists_ = 1;
  std::uint64_t empty_lists_ = 0;
};

}  // namespace fb
