#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace fb {

// Where the system has them. Faulting in small pages takes longer than parsing the text that fills them.
inline void prefer_huge_pages(void* start, std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    ::madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
#endif
}

// Makes room for `size` elements, in huge pages.
template <class Element>
void reserve_large(std::vector<Element>& elements, std::size_t size) {
  if (size <= elements.capacity()) return;
  std::vector<Element> larger;
  larger.reserve(std::max(size, 2 * elements.capacity()));
  prefer_huge_pages(larger.data(), larger.capacity() * sizeof(Element));
  larger.assign_range(elements);
  elements.swap(larger);
}

}  // namespace fb
