// Included by every_target.cpp, once for each SIMD target.
#include <algorithm>

#include <hwy/highway.h>

#include "kernels/lists.h"

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void unpack_lists(const std::uint32_t* entries, std::span<const std::uint32_t> starts, ListBatch& batch) {
  constexpr hn::CappedTag<std::uint32_t, kListSlack> kEntries;
  constexpr std::size_t kAhead = 24;
  std::size_t size = 0;
  std::size_t list = batch.next_list;
  std::size_t entry = batch.next_entry;
  while (list < starts.size() && size <= ListBatch::kRoom) {
    const std::uint32_t* const ahead = entries + starts[std::min(list + kAhead, starts.size() - 1)];
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + kListSlack);
    const auto some = hn::LoadU(kEntries, entries + starts[list] + entry);
    hn::StoreU(some, kEntries, batch.entries.data() + size);
    hn::StoreU(hn::Set(kEntries, static_cast<std::uint32_t>(list)), kEntries, batch.lists.data() + size);
    const std::intptr_t end = hn::FindFirstTrue(kEntries, hn::Eq(some, hn::Set(kEntries, kEndOfList)));
    if (end >= 0) {
      size += static_cast<std::size_t>(end);
      entry = 0;
      ++list;
    } else {
      size += hn::Lanes(kEntries);
      entry += hn::Lanes(kEntries);
    }
  }
  batch.size = size;
  batch.next_list = list;
  batch.next_entry = entry;
}

}  // namespace
}  // namespace fb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fb {

HWY_EXPORT(unpack_lists);

void unpack_lists(const std::uint32_t* entries, std::span<const std::uint32_t> starts, ListBatch& batch) {
  HWY_DYNAMIC_DISPATCH(unpack_lists)(entries, starts, batch);
}

}  // namespace fb
#endif
