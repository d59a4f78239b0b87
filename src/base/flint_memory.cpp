#include "base/flint_memory.h"

#include <flint/fmpz.h>
#include <gmp.h>

#include <cstdlib>
#include <new>

namespace fb {
namespace {

void* granted(void* memory) {
  if (memory != nullptr) return memory;
  // FLINT may have been enlarging this thread's list of spare numbers, and has then recorded the new size
  // already. Dropping the list makes it whole again, and frees memory for the error.
  _fmpz_cleanup();
  throw std::bad_alloc();
}

void* allocate(std::size_t size) { return granted(std::malloc(size)); }
void* allocate_zeros(std::size_t count, std::size_t size) { return granted(std::calloc(count, size)); }
void* reallocate(void* memory, std::size_t size) { return granted(std::realloc(memory, size)); }
void* reallocate_sized(void* memory, std::size_t /*old_size*/, std::size_t size) {
  return reallocate(memory, size);
}
void release(void* memory) { std::free(memory); }

}  // namespace

void make_flint_throw() {
  [[maybe_unused]] static const bool done = [] {
    __flint_set_memory_functions(allocate, allocate_zeros, reallocate, release);
    mp_set_memory_functions(allocate, reallocate_sized, nullptr);
    return true;
  }();
}

}  // namespace fb
