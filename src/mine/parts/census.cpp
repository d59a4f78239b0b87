#include "mine/parts/census.h"

#include <algorithm>

namespace fb {

void Census::add(BinaryReader& in) {
  while (!in.done()) {
    const std::string_view name = in.text();
    add(name, in.number());
  }
}

void Census::write(Shard shard, std::uint64_t least, BinaryWriter& out) const {
  const auto largest = std::ranges::max_element(counts_, {}, [](const auto& entry) { return entry.second; });
  for (const auto& entry : counts_) {
    const auto& [name, count] = entry;
    if ((count < least && &entry != &*largest) || StringHash{}(name) % shard.of != shard.number) continue;
    out.text(name);
    out.number(count);
  }
}

}  // namespace fb
