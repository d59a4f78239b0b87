#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "io/cells/dictionary.h"
#include "io/data/arrow_abi.h"

namespace fb {

// One Arrow array, whose values become the codes of the text that a CSV export would hold. A null and a NaN
// are blanks.
class ArrowColumn {
 public:
  static bool is_list(const ArrowSchema& type);
  static bool is_in_utc(const ArrowSchema& type);
  static bool is_supported(const ArrowSchema& type);

  // The type must be supported, and all three must outlive it.
  ArrowColumn(const ArrowSchema& type, const ArrowArray& array, Dictionary& dictionary);

  // Fills `codes` from the values that start at `first`.
  void encode(std::size_t first, std::span<Code> codes);
  // For a list type: replaces `codes` and `ends` with `count` lists. A null is an empty list.
  void encode_lists(std::size_t first, std::size_t count, std::vector<Code>& codes,
                    std::vector<std::uint64_t>& ends);

 private:
  template <class Element>
  [[nodiscard]] const Element* buffer(std::size_t number) const {
    return static_cast<const Element*>(array_->buffers[number]);
  }
  [[nodiscard]] bool is_valid(std::size_t place) const;
  template <class CodeAt>
  void fill(std::size_t first, std::span<Code> codes, CodeAt code_at) const;

  void encode_booleans(std::size_t first, std::span<Code> codes);
  template <class Offset>
  void encode_texts(std::size_t first, std::span<Code> codes);
  void encode_text_views(std::size_t first, std::span<Code> codes);
  template <class Number, class ToText>
  void encode_numbers(std::size_t first, std::span<Code> codes, ToText to_text);
  template <class Whole>
  void encode_wholes(std::size_t first, std::span<Code> codes);
  void encode_moments(std::size_t first, std::span<Code> codes);
  void encode_decimals(std::size_t first, std::span<Code> codes);

  std::string_view format_;
  const ArrowArray* array_;
  Dictionary* dictionary_;
  // The elements of a list, or the values of a dictionary; at most one.
  std::vector<ArrowColumn> inner_;
  // By small whole number, or by index for a dictionary type.
  std::vector<Code> known_;
};

}  // namespace fb
