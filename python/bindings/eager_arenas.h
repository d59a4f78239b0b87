#pragma once

#include <sys/mman.h>

#include <array>
#include <cstddef>

#include "bindings.h"

namespace freqbound::python {

// While one lives, Python gets its memory for small objects ready mapped, which costs far less than a fault a
// page. Every arena still comes from the usual allocator, and may be freed by it. No Python code may run.
class EagerArenas {
 public:
  EagerArenas() {
    PyObject_GetArenaAllocator(&usual_);
    PyObjectArenaAllocator eager{this, allocate, release};
    PyObject_SetArenaAllocator(&eager);
  }
  EagerArenas(const EagerArenas&) = delete;
  EagerArenas& operator=(const EagerArenas&) = delete;
  ~EagerArenas() {
    PyObject_SetArenaAllocator(&usual_);
    while (next_ < spares_) usual_.free(usual_.ctx, batch_[next_++], size_);
  }

 private:
  static void* allocate(void* context, std::size_t size) {
    return static_cast<EagerArenas*>(context)->take(size);
  }
  static void release(void* context, void* arena, std::size_t size) {
    const PyObjectArenaAllocator& usual = static_cast<EagerArenas*>(context)->usual_;
    usual.free(usual.ctx, arena, size);
  }

  void* take(std::size_t size) {
    if (next_ < spares_ && size != size_) return usual_.alloc(usual_.ctx, size);
    if (next_ == spares_) reserve(size);
    if (next_ == spares_) return nullptr;
    void* const arena = batch_[next_++];
#ifdef MADV_POPULATE_WRITE
    madvise(arena, size, MADV_POPULATE_WRITE);
#endif
    return arena;
  }

  // An arena is half a huge page, but those that are asked for together lie side by side.
  void reserve(std::size_t size) {
    size_ = size;
    next_ = spares_ = 0;
    while (spares_ < batch_.size() && (batch_[spares_] = usual_.alloc(usual_.ctx, size)) != nullptr)
      madvise(batch_[spares_++], size, MADV_HUGEPAGE);
  }

  PyObjectArenaAllocator usual_{};
  // Those from next_ up to spares_ have not been handed out.
  std::array<void*, 32> batch_{};
  std::size_t next_ = 0;
  std::size_t spares_ = 0;
  std::size_t size_ = 0;
};

}  // namespace freqbound::python
