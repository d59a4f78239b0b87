#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

namespace fb {

// The bits of a worth as a float. They order as the worths do.
using WorthKey = std::uint32_t;

inline WorthKey key_of_worth(double worth) { return std::bit_cast<WorthKey>(static_cast<float>(worth)); }

// The least key that at most `budget` of the offered keys exceed. Threads may share it.
class Cutoff {
 public:
  explicit Cutoff(std::uint64_t budget) : budget_(budget) {}

  // Only ever rises, and never above what settle() will make it.
  [[nodiscard]] WorthKey key() const { return key_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool settled() const { return settled_; }

  void offer(std::span<const WorthKey> keys) {
    if (keys.empty()) return;
    const std::scoped_lock lock(mutex_);
    best_.append_range(keys);
    if (best_.size() > budget_ + budget_ / 8) trim();
  }

  // Keeps the key, so that the same keys may be offered again among more.
  void forget_offers() { best_.clear(); }

  void settle() {
    if (best_.size() > budget_) trim();
    settled_ = true;
  }

 private:
  void trim() {
    std::ranges::nth_element(best_, best_.begin() + static_cast<std::ptrdiff_t>(budget_), std::greater());
    key_ = std::max(key(), best_[budget_]);
    best_.resize(budget_);
  }

  std::uint64_t budget_;
  std::atomic<WorthKey> key_ = 0;
  bool settled_ = false;
  std::mutex mutex_;
  std::vector<WorthKey> best_;
};

}  // namespace fb
