// What the reporters of lines share.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"

namespace fb {

// Copies run in whole chunks, so every buffer has this much room past its end.
inline constexpr std::size_t kTextSlack = 64;

template <std::size_t Chunk>
char* copy_text(const char* from, std::size_t size, char* to) {
  std::size_t done = 0;
  do {
    std::array<char, Chunk> chunk;
    std::memcpy(chunk.data(), from + done, Chunk);
    std::memcpy(to + done, chunk.data(), Chunk);
    done += Chunk;
  } while (done < size);
  return to + size;
}

// Each name with a text before and after it.
class FramedNames {
 public:
  FramedNames(const std::string& before, const std::vector<std::string>& names, const std::string& after) {
    for (const std::string& name : names)
      starts_.push_back(text_.append(before).append(name).append(after).size());
    text_.append(kTextSlack, ' ');
  }

  std::string_view operator[](std::size_t i) const {
    return {text_.data() + starts_[i], starts_[i + 1] - starts_[i]};
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t bytes() const { return text_.size(); }

 private:
  std::string text_;
  std::vector<std::size_t> starts_{0};
};

// Remembers the part of a line that depends on its count, which is never 0.
class CountTexts {
 public:
  static constexpr std::size_t kLongest = 87;

  explicit CountTexts(std::function<std::string(std::uint64_t)> make) : make_(std::move(make)) {}

  std::string_view operator[](std::uint64_t count) {
    Entry& entry = entries_[count % kEntries];
    if (entry.count != count) {
      const std::string text = make_(count);
      ensure(text.size() <= kLongest, "the text of a count is short");
      entry.count = count;
      entry.size = static_cast<std::uint8_t>(text.size());
      std::ranges::copy(text, entry.text.begin());
    }
    return {entry.text.data(), entry.size};
  }

 private:
  static constexpr std::size_t kEntries = 4096;

  struct Entry {
    std::uint64_t count = 0;
    std::uint8_t size = 0;
    std::array<char, kLongest> text{};
  };

  std::function<std::string(std::uint64_t)> make_;
  // One more is slack.
  std::vector<Entry> entries_ = std::vector<Entry>(kEntries + 1);
};

}  // namespace fb
