#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>
#include <new>
#include <vector>

namespace fb {

// Highway's allocator gives a null pointer when memory runs out, and a vector would write to it.
template <class Value>
struct AlignedAllocator : hwy::AlignedAllocator<Value> {
  Value* allocate(std::size_t count) {
    Value* const values = hwy::AlignedAllocator<Value>::allocate(count);
    if (values == nullptr) throw std::bad_alloc();
    return values;
  }
};

template <class Value>
using AlignedVector = std::vector<Value, AlignedAllocator<Value>>;

}  // namespace fb
