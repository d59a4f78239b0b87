#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "base/huge_pages.h"

namespace fb {

// Scratch memory on cache-line boundaries. Unlike a vector, it neither fills nor keeps what it grows.
template <class Value>
class Buffer {
  static_assert(std::is_trivially_copyable_v<Value>);

 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept
      : values_(std::move(other.values_)), capacity_(std::exchange(other.capacity_, 0)) {}
  Buffer& operator=(Buffer&& other) noexcept {
    values_ = std::move(other.values_);
    capacity_ = std::exchange(other.capacity_, 0);
    return *this;
  }
  ~Buffer() = default;

  // Room for at least `size` values. If it has to grow, what it held is lost.
  Value* make_room(std::size_t size) {
    if (size > capacity_) grow(size);
    return data();
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] Value* data() { return values_.get(); }
  [[nodiscard]] const Value* data() const { return values_.get(); }
  [[nodiscard]] Value& operator[](std::size_t i) { return data()[i]; }
  [[nodiscard]] const Value& operator[](std::size_t i) const { return data()[i]; }

 private:
  static constexpr std::align_val_t kAlignment{64};
  struct Release {
    void operator()(Value* values) const { ::operator delete(values, kAlignment); }
  };

  [[gnu::noinline]] void grow(std::size_t size) {
    const std::size_t capacity = size + size / 2;
    values_.reset();
    capacity_ = 0;
    values_.reset(static_cast<Value*>(::operator new(capacity * sizeof(Value), kAlignment)));
    prefer_huge_pages(data(), capacity * sizeof(Value));
    capacity_ = capacity;
  }

  std::unique_ptr<Value, Release> values_;
  std::size_t capacity_ = 0;
};

}  // namespace fb
