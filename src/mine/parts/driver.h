// The searching machine's side of mining on a cluster. It sees counts, never rows.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mine/parts/census.h"
#include "mine/parts/messages.h"
#include "mine/parts/parted_rows.h"

namespace fb {

// As freqbound::Cluster::ask.
using AskWorkers = std::function<std::vector<std::string>(const std::string& request, unsigned shards)>;

class Driver {
 public:
  // Beyond this many counts, the workers add up the replies among themselves, and send only what is frequent.
  static constexpr std::uint64_t kMaxCountsToDriver = 8'000'000;

  Driver(const std::vector<std::string>& reports, AskWorkers ask, std::uint64_t workers,
         std::uint64_t max_counts = kMaxCountsToDriver);

  // Of all the workers together.
  [[nodiscard]] const Report& report() const { return report_; }

  // It knows at least the items with `min_count`. `empty` has no items yet, and this must outlive the result.
  [[nodiscard]] std::unique_ptr<PartedRows> open(Vocabulary empty, std::uint64_t rows,
                                                 std::uint64_t min_count) const;

 private:
  class Rows;

  // Each worker's reply may hold `counts`. `question` is null if the request is about the items.
  void exchange(Request request, const Question* question, std::uint64_t counts,
                const std::function<void(BinaryReader&)>& add) const;

  AskWorkers ask_;
  std::uint64_t workers_;
  std::uint64_t max_counts_;
  Report report_;
  // If every report came with its items.
  std::optional<Census> census_{std::in_place};
};

}  // namespace fb
