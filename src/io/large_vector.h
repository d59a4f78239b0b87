#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace fb {

// Makes room for `size` elements, in huge pages where the system has them: faulting in small pages takes
// longer than parsing the text that fills them.
template <class Element>
void reserve_large(std::vector<Element>& elements, std::size_t size) {
  if (size <= elements.capacity()) return;
  std::vector<Element> larger;
  larger.reserve(std::max(size, 2 * elements.capacity()));
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  void* start = larger.data();
  std::size_t bytes = larger.capacity() * sizeof(Element);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    ::madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
#endif
  larger.assign(elements.begin(), elements.end());
  elements.swap(larger);
}

}  // namespace fb
