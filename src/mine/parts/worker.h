// A worker's side of mining on a cluster.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mine/parts/census.h"
#include "mine/parts/messages.h"
#include "model/dataset.h"

namespace fb {

// Turns one worker's baskets into parts, and keeps an account of them.
class PartEncoder {
 public:
  std::string encode(const Dataset& baskets, const Run& run);
  [[nodiscard]] std::string report(std::size_t max_items) const;

 private:
  Report report_;
  Census census_;
};

// Answers one request from parts, or adds up other workers' replies to it.
class Responder {
 public:
  explicit Responder(std::string_view request);

  void count(std::string_view part, const Run& run);
  void add(std::string_view reply);

  [[nodiscard]] std::size_t shards() const { return request_.shards; }
  [[nodiscard]] std::string reply(std::size_t shard) const { return written({shard, shards()}, 1); }
  // Only once it has added all the replies of its shards: it leaves out what is not frequent.
  [[nodiscard]] std::string total() const { return written({}, request_.min_count); }

 private:
  [[nodiscard]] std::string written(Shard shard, std::uint64_t least) const;

  Request request_;
  Seal seal_;
  Census census_;
  Question question_;
  std::optional<Tally> tally_;
  // Of the items that the question names.
  StringMap<Rank> ranks_;
};

}  // namespace fb
