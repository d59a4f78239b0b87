#pragma once

// Mining baskets that are spread over machines. The library does the searching and the counting, and the
// caller carries bytes between them; freqbound.spark does that with Spark. The bytes last for one job.

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "freqbound/data.h"

namespace freqbound {

/// On a worker: turns its baskets into parts, which the worker keeps for every pass.
class FREQBOUND_API PartEncoder {
 public:
  PartEncoder();

  /// Read them with ReadOptions::keep_empty. A few million items in all make a good part.
  std::string encode(const Data& baskets, const Control& control = {});
  /// For the driver, after the last part. If the parts have at most `max_items` different items, it has their
  /// counts, and if every worker's has, that saves a pass.
  [[nodiscard]] std::string report(std::size_t max_items) const;

 private:
  struct Impl;
  std::shared_ptr<Impl> impl_;
};

/// On a worker: answers one request. Either count() parts and send replies(), or add() the replies of some
/// shards and send total().
class FREQBOUND_API Responder {
 public:
  explicit Responder(std::string_view request);

  void count(std::string_view part, const Control& control = {});
  /// By shard.
  [[nodiscard]] std::vector<std::string> replies() const;

  void add(std::string_view reply);
  /// Only what is frequent, so it must have added every worker's reply of each shard that it has any of.
  [[nodiscard]] std::string total() const;

 private:
  struct Impl;
  std::shared_ptr<Impl> impl_;
};

/// The workers, as the driver sees them.
struct Cluster {
  /// For messages.
  std::string name;
  /// Of every PartEncoder.
  std::vector<std::string> reports;
  /// One pass: has every part counted by a Responder for `request`. If `shards` is 0, it returns their
  /// replies. Otherwise each reply goes to a Responder for its shard, and it returns their totals.
  std::function<std::vector<std::string>(const std::string& request, unsigned shards)> ask;
  /// How many Responders count parts in a pass.
  unsigned responders = 1;
};

/// On the driver: data for summarize(), mine() and mine_rules(), which will call `ask` from their own thread.
/// Of the options it takes `keep_empty`, and records `basket` and `item`.
FREQBOUND_API Data data_on_cluster(const Cluster& cluster, const ReadOptions& options = {},
                                   const Control& control = {});

}  // namespace freqbound
