#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_map.h"

namespace fb {

using Code = std::uint32_t;

// A text to look up. One of up to seven bytes, as most codes are, is wholly in `word`; a longer one has its
// hash there. No word is 0.
struct NameKey {
  static constexpr std::size_t kShort = 7;

  std::string_view text;
  std::uint64_t word;

  static NameKey of(std::string_view text) {
    std::uint64_t bytes = 0;
    if (text.size() > kShort) return {text, StringHash{}(text) | std::uint64_t{1} << 63};
    for (std::size_t i = 0; i < text.size(); ++i)
      bytes |= std::uint64_t{static_cast<unsigned char>(text[i])} << (8 * i);
    return {text, bytes | (text.size() + 1) << 56};
  }
  // The same, faster, if eight bytes from the start of `text` can be read.
  static NameKey of_padded(std::string_view text) {
    if (text.size() > kShort) [[unlikely]]
      return of(text);
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data(), sizeof bytes);
    return {text, (bytes & ((std::uint64_t{1} << (8 * text.size())) - 1)) | (text.size() + 1) << 56};
  }
};

// Maps texts to codes, and keeps them in order of arrival. Every cell of a data file is looked up here, and
// a short one costs a multiplication and one comparison, with no pointer to follow.
class NameTable {
  struct Slot {
    std::uint64_t word = 0;
    Code code = 0;
    Code entry = 0;
  };

 public:
  static constexpr Code kAbsent = UINT32_MAX;
  static constexpr std::size_t kMaxSize = INT32_MAX;

  // The first place where a short key is looked for, and nearly always found. It fits in registers, and is
  // valid until the next insertion.
  class FirstLook {
   public:
    explicit FirstLook(const NameTable& table) : slots_(table.slots_.data()), shift_(table.shift_) {}
    // False says nothing.
    bool find(NameKey key, Code& code) const {
      const Slot& slot = slots_[scattered(key.word) >> shift_];
      code = slot.code;
      return slot.word == key.word && key.text.size() <= NameKey::kShort;
    }

   private:
    const Slot* slots_;
    int shift_;
  };

  [[nodiscard]] Code find(NameKey key) const {
    for (std::size_t place = home(key.word);; place = (place + 1) & (slots_.size() - 1)) {
      const Slot& slot = slots_[place];
      if (slot.word == key.word && (key.text.size() <= NameKey::kShort || (*this)[slot.entry] == key.text))
          [[likely]]
        return slot.code;
      if (slot.word == 0) return kAbsent;
    }
  }
  void prefetch(NameKey key) const {
    const std::size_t place = home(key.word);
    __builtin_prefetch(&slots_[place]);
    __builtin_prefetch(&slots_[(place + 3) & (slots_.size() - 1)]);
  }
  // `key` must be absent. It becomes entry number size().
  void insert(NameKey key, Code code);
  void clear();
  // Nothing may be looked up or inserted afterwards.
  void keep_only_texts() { slots_ = std::vector<Slot>(); }

  [[nodiscard]] Code size() const { return static_cast<Code>(ends_.size()); }
  [[nodiscard]] std::uint64_t bytes() const {
    return slots_.size() * sizeof(Slot) + texts_.size() + ends_.size() * sizeof(std::size_t);
  }
  [[nodiscard]] std::string_view operator[](Code entry) const {
    const std::size_t start = entry == 0 ? 0 : ends_[entry - 1];
    return {texts_.data() + start, ends_[entry] - start};
  }

 private:
  static std::uint64_t scattered(std::uint64_t word) { return word * 0x9E3779B97F4A7C15; }
  [[nodiscard]] std::size_t home(std::uint64_t word) const { return scattered(word) >> shift_; }
  void put(const Slot& slot);
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(2);
  int shift_ = 63;
  std::string texts_;
  std::vector<std::size_t> ends_;
};

}  // namespace fb
