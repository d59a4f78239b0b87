#pragma once

#include <cstdint>
#include <string_view>

#include "base/binary.h"
#include "base/string_map.h"
#include "mine/parts/tally.h"

namespace fb {

// The counts of items by name, as they add up over parts that each number their items in their own way.
class Census {
 public:
  [[nodiscard]] const StringMap<std::uint64_t>& counts() const { return counts_; }

  void add(std::string_view name, std::uint64_t count) { counts_[name] += count; }
  void add(BinaryReader& in);
  // Leaves out counts below `least`, but not the largest, which a message may have to name.
  void write(Shard shard, std::uint64_t least, BinaryWriter& out) const;

 private:
  StringMap<std::uint64_t> counts_;
};

}  // namespace fb
