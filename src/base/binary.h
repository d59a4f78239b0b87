// Numbers and text as bytes: LEB128 for most numbers, little-endian for those of fixed width.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/errors.h"

namespace fb {

struct BinaryWriter {
  std::string bytes;

  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
  }
  void fixed(std::uint64_t value, std::size_t width) {
    for (std::size_t i = 0; i < width; ++i) bytes += static_cast<char>(value >> (8 * i));
  }
  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }
};

// Never reads past its bytes. `name` is for messages.
class BinaryReader {
 public:
  BinaryReader(std::string_view bytes, std::string_view name) : bytes_(bytes), name_(name) {}

  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] bool done() const { return bytes_.empty(); }
  void require(bool holds, const char* fault) const {
    if (!holds) fail("{} is damaged: {}", name_, fault);
  }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      require(!done(), "a section ends too soon");
      const auto byte = static_cast<unsigned char>(bytes_.front());
      bytes_.remove_prefix(1);
      require(shift < 63 || byte <= 1, "a number is too long");
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
  }
  std::uint64_t number_below(std::uint64_t end, const char* fault) {
    const std::uint64_t value = number();
    require(value < end, fault);
    return value;
  }
  // The length of a list whose elements take a byte or more, so that it cannot ask for absurd memory.
  std::size_t length() {
    const std::uint64_t value = number();
    require(value <= bytes_.size(), "a list is longer than its section");
    return value;
  }
  std::uint64_t fixed(std::size_t width) {
    require(width <= bytes_.size(), "a section ends too soon");
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < width; ++i)
      value |= std::uint64_t{static_cast<unsigned char>(bytes_[i])} << (8 * i);
    bytes_.remove_prefix(width);
    return value;
  }
  std::string_view text() {
    const std::size_t size = length();
    const std::string_view value = bytes_.substr(0, size);
    bytes_.remove_prefix(size);
    return value;
  }

 private:
  std::string_view bytes_;
  std::string_view name_;
};

}  // namespace fb
