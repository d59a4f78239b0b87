// Sets of rows as bits. Every length is a number of words, and a whole number of blocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/buffer.h"

namespace fb {

using Word = std::uint64_t;
inline constexpr std::size_t kWordBits = 64;
inline constexpr std::size_t kBlockWords = 8;

// The words that hold `bits`.
constexpr std::size_t padded_words(std::size_t bits) {
  constexpr std::size_t kBlockBits = kWordBits * kBlockWords;
  return (bits + kBlockBits - 1) / kBlockBits * kBlockWords;
}

// Bitsets of one length, one after another.
class BitMatrix {
 public:
  // What it held is lost, and the new bits have any value.
  void reshape(std::size_t sets, std::size_t bits) {
    words_ = padded_words(bits);
    sets_ = sets;
    data_.make_room(sets * words_);
  }
  void clear();

  [[nodiscard]] std::size_t words() const { return words_; }
  [[nodiscard]] Word* operator[](std::size_t set) { return data_.data() + set * words_; }
  [[nodiscard]] const Word* operator[](std::size_t set) const { return data_.data() + set * words_; }
  void insert(std::size_t set, std::size_t bit) {
    (*this)[set][bit / kWordBits] |= Word{1} << (bit % kWordBits);
  }

 private:
  Buffer<Word> data_;
  std::size_t sets_ = 0;
  std::size_t words_ = 0;
};

// out = a & b; returns its size. `out` may be `a`.
std::uint64_t intersect(const Word* a, const Word* b, Word* out, std::size_t words);

// sizes[i] = the size of cover & matrix[sets[i]].
void intersection_sizes(const Word* cover, const BitMatrix& matrix, std::span<const std::uint32_t> sets,
                        std::uint32_t* sizes);

// Whether one of matrix[sets[i]] holds all of `cover`.
bool any_contains(const Word* cover, const BitMatrix& matrix, std::span<const std::uint32_t> sets);

// Makes out[i] the bits of matrix[sets[i]] at the places that `cover` has, `size` in all, closed up.
void keep_covered(const Word* cover, std::size_t size, const BitMatrix& matrix,
                  std::span<const std::uint32_t> sets, BitMatrix& out);

// A bitset, inverted if `flip` has all its bits. It need not be aligned.
struct BitOperand {
  const Word* words;
  Word flip;
};

// In these three, `out` may be one of the operands. This one inverts them all once more with `flip`.
void intersect_all(std::span<const BitOperand> operands, Word flip, Word* out, std::size_t words);
void parity_of(std::span<const BitOperand> operands, Word* out, std::size_t words);
// The places where exactly `number` operands are set, or with `or_more` at least that many.
void compare_tally(std::span<const BitOperand> operands, std::uint32_t number, bool or_more, Word* out,
                   std::size_t words);

}  // namespace fb
